package io.winnow.cli;

import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say how to read CSV and TSV, where the file leaves it open. */
final class TextOptions {
    @Option(
            names = "--type",
            split = ",",
            paramLabel = "COL=TYPE",
            description =
                    "How to read a column of CSV: integer, decimal, decimal-point, decimal-comma, date, dmy, mdy, ymd, time or text.")
    Map<String, CellType> types = new LinkedHashMap<>();

    @Option(
            names = "--null",
            paramLabel = "WORD",
            description = "One more cell that means null. It may be given many times.")
    List<String> nulls = new ArrayList<>();

    @Option(
            names = "--separator",
            paramLabel = "CHAR",
            description =
                    "What separates cells, or 'tab'. The default is a comma, semicolon, tab or bar, whichever fits.")
    @Nullable
    String separator;

    @Option(
            names = "--encoding",
            paramLabel = "ENCODING",
            description = "The default is UTF-8, UTF-16 or windows-1252, whichever fits.")
    @Nullable
    Charset encoding;

    @Option(names = "--no-quotes", description = "Take double quotes as plain characters.")
    boolean noQuotes;

    /** The separators that the file may have, the likeliest first. */
    List<Character> separators(TableFormat format) {
        if (separator == null) {
            return format == TableFormat.TSV ? List.of('\t', ',', ';', '|') : List.of(',', ';', '\t', '|');
        }
        String given = separator.matches("(?i)tab|\\\\t") ? "\t" : separator;
        if (!given.matches("[\\p{ASCII}&&[^\"\r\n]]")) {
            throw new WrongCall(
                    "--separator is '" + separator + "', but must be 'tab' or one ASCII character other than a quote");
        }
        return List.of(given.charAt(0));
    }
}
