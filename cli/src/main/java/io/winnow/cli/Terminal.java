package io.winnow.cli;

import java.io.PrintWriter;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The user's terminal: whether there is one, how to ask it a question, and what may safely be shown on it. */
final class Terminal {
    /** Control characters can command a terminal, and format characters, such as U+202E, can reorder or hide text. */
    private static final Pattern INVISIBLE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Cs}\\p{Zl}\\p{Zp}]");

    private Terminal() {}

    /** The launcher sets these properties, since Java can only tell whether both standard input and output are terminals. */
    static boolean showsErrors() {
        return Boolean.getBoolean("winnow.internal.stderrIsTerminal");
    }

    static boolean showsOutput() {
        return Boolean.getBoolean("winnow.internal.stdoutIsTerminal");
    }

    /** Whether somebody can both see a question and answer it. */
    static boolean canBeAsked() {
        return showsErrors() && Boolean.getBoolean("winnow.internal.stdinIsTerminal");
    }

    static boolean confirms(String question, PrintWriter err) {
        err.append("winnow: ").append(escape(question)).append(" [y/N] ").flush();
        String answer = IO.readln();
        return answer != null && answer.strip().matches("(?i)y|yes");
    }

    /** One line of text, with each invisible character written as Java would escape it. */
    static String escape(String line) {
        return INVISIBLE.matcher(line).replaceAll(found -> Matcher.quoteReplacement(escaped(found.group())));
    }

    static String escapeLines(String text) {
        return Stream.of(text.split("\n", -1)).map(Terminal::escape).collect(Collectors.joining("\n"));
    }

    private static String escaped(String character) {
        return switch (character) {
            case "\n" -> "\\n";
            case "\r" -> "\\r";
            case "\t" -> "\\t";
            default -> character.chars().mapToObj("\\u%04X"::formatted).collect(Collectors.joining());
        };
    }
}
