package io.winnow.generator;

import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes the twins of each class marked {@code @Twins}, by the rules that the annotation states. */
final class TwinWriter {
    private static final Pattern MARK = Pattern.compile("(?m)^@Twins\\((.*)\\)\\R");
    private static final Pattern MARKED_TYPE = Pattern.compile("(\\w+)\\.class");
    private static final Pattern MASTER_TYPE = Pattern.compile("Long|Short|Double");
    private static final String COMMENT_OR_STRING = "//[^\\n]*|(?s:/\\*.*?\\*/)|\"[^\"\\n]*\"";

    private TwinWriter() {}

    static List<Source> twinsOf(List<Source> sources) {
        return sources.stream()
                .flatMap(master -> MARK.matcher(master.text())
                        .results()
                        .flatMap(mark -> MARKED_TYPE.matcher(mark.group(1)).results())
                        .map(type -> twin(master, type.group(1))))
                .toList();
    }

    private static Source twin(Source master, String type) {
        Matcher masterType = MASTER_TYPE.matcher(master.className());
        if (!masterType.find()) {
            throw new IllegalArgumentException(
                    master.path() + " is marked @Twins, so its name needs Long, Short or Double");
        }
        String from = masterType.group().toLowerCase(Locale.ROOT);
        String code =
                MARK.matcher(master.text()).replaceFirst("").replace("import io.winnow.internal.keys.Twins;\n", "");
        return master.derive(retype(master.className(), from, type), retype(code, from, type));
    }

    private static String retype(String code, String from, String to) {
        Pattern words = Pattern.compile(
                "(?<prose>%s)|(?<keyword>\\b%s\\b)|(?<box>\\b%3$s\\b)|(?<word>%3$s(?![a-z]))|%4$s(?![A-Z])"
                        .formatted(COMMENT_OR_STRING, from, capitalized(from), from.toUpperCase(Locale.ROOT)));
        return words.matcher(code).replaceAll(match -> Matcher.quoteReplacement(replacement(match, to)));
    }

    private static String replacement(MatchResult match, String type) {
        if (match.group("prose") != null) {
            return match.group();
        } else if (match.group("keyword") != null) {
            return type;
        } else if (match.group("box") != null) {
            return type.equals("int") ? "Integer" : capitalized(type);
        }
        return match.group("word") != null ? capitalized(type) : type.toUpperCase(Locale.ROOT);
    }

    private static String capitalized(String word) {
        return Character.toUpperCase(word.charAt(0)) + word.substring(1);
    }
}
