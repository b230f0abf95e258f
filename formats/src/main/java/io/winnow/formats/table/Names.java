package io.winnow.formats.table;

import io.winnow.Key;
import io.winnow.formats.file.InputFile;
import java.text.Normalizer;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Columns as people name them: in any case, with spaces or quotes round them, and with a key's suffixes. */
public final class Names {
    private static final Pattern SUFFIX =
            Pattern.compile("(?is)(.*):\\s*(asc|desc|nulls-first|nulls-last|natural)\\s*");
    private static final Pattern SPACES = Pattern.compile("\\s+");
    private static final Pattern QUOTED = Pattern.compile("^\"(.*)\"$");
    private static final int MOST_LISTED = 30;

    private Names() {}

    /** A key, and whether its text is to sort in {@link NaturalOrder}. */
    public record SortKey(Key key, boolean natural) {}

    /** A key such as {@code delay:desc:nulls-first}. */
    public static SortKey key(String text, boolean descendingByDefault) {
        Set<String> suffixes = new HashSet<>();
        String name = text;
        for (Matcher parts = SUFFIX.matcher(name); parts.matches(); parts = SUFFIX.matcher(name)) {
            suffixes.add(parts.group(2).toLowerCase(Locale.ROOT));
            name = parts.group(1);
        }
        if (suffixes.containsAll(List.of("asc", "desc"))
                || suffixes.containsAll(List.of("nulls-first", "nulls-last"))) {
            throw new WrongCall("the key '" + text + "' asks for both of two opposite orders");
        }
        boolean descending = suffixes.contains("desc") || (descendingByDefault && !suffixes.contains("asc"));
        Key key = descending ? Key.descending(name) : Key.ascending(name);
        return new SortKey(suffixes.contains("nulls-first") ? key.nullsFirst() : key, suffixes.contains("natural"));
    }

    /** The columns that a name means: those spelt just so, or else those that differ only in case or spaces. */
    public static int[] matches(List<String> columns, String name) {
        int[] exact = IntStream.range(0, columns.size())
                .filter(i -> columns.get(i).strip().equals(name.strip()))
                .toArray();
        String plainName = plain(name);
        return exact.length > 0
                ? exact
                : IntStream.range(0, columns.size())
                        .filter(i -> plain(columns.get(i)).equalsIgnoreCase(plainName))
                        .toArray();
    }

    public static int indexOf(List<String> columns, String name, InputFile file) {
        int[] found = matches(columns, name);
        if (found.length > 1) {
            throw new WrongCall("%s has %d columns named '%s'".formatted(file, found.length, name));
        } else if (found.length == 0) {
            throw new WrongCall(missing(columns, name, file));
        }
        return found[0];
    }

    /** Says that a file lacks a column, and which it has. */
    public static String missing(List<String> columns, String name, InputFile file) {
        return "%s has no column '%s', only %s".formatted(file, name, listed(columns));
    }

    public static String listed(List<String> columns) {
        return columns.stream().limit(MOST_LISTED).map(Names::shown).collect(Collectors.joining(", "))
                + (columns.size() > MOST_LISTED ? " and more" : "");
    }

    /** Text from a file, in quotes, short and on one line. Whatever prints the message escapes any control characters. */
    public static String shown(String text) {
        return "'" + (text.length() > 60 ? text.substring(0, 60) + "..." : text).replaceAll("\\R", " ") + "'";
    }

    private static String plain(String name) {
        String spaced = SPACES.matcher(Normalizer.normalize(name, Normalizer.Form.NFKC))
                .replaceAll(" ")
                .strip();
        return QUOTED.matcher(spaced).replaceFirst("$1");
    }
}
