package io.winnow.formats.csv;

import io.winnow.formats.csv.cell.CellType;
import io.winnow.formats.table.TableFormat;
import io.winnow.formats.table.WrongCall;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How to read CSV and TSV where the file leaves it open. Each component is the command's option of that name, which the
 * messages of a refusal mention.
 */
public record CsvOptions(
        Map<String, CellType> types,
        List<String> nulls,
        @Nullable String separator,
        @Nullable Charset encoding,
        boolean quotes,
        boolean noQuotes,
        boolean header,
        boolean noHeader,
        @Nullable Integer footer) {
    public CsvOptions {
        if (header && noHeader) {
            throw new WrongCall("give --header or --no-header, not both");
        } else if (quotes && noQuotes) {
            throw new WrongCall("give --quotes or --no-quotes, not both");
        } else if (footer != null && footer < 0) {
            throw new WrongCall("--footer is " + footer + ", but must not be negative");
        } else if (encoding != null && (!encoding.canEncode() || encoding.name().equals("UTF-32"))) {
            throw new WrongCall("--encoding is %s, which cannot be written back as it was read%s"
                    .formatted(encoding, encoding.canEncode() ? "; give UTF-32LE or UTF-32BE" : ""));
        }
    }

    /** The separators that the file may have, the likeliest first. */
    public List<Character> separators(TableFormat format) {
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

    /** For parts that were each read with these options, and then joined without their footers. */
    CsvOptions ofJoined(CsvLayout layout, Charset joinedIn) {
        // A file of one column has no separator, and naming one would pass for a hint at its decimal mark.
        String known = layout.width() == 1
                ? separator
                : String.valueOf(layout.dialect().separator());
        int footerRows = 0;
        return new CsvOptions(types, nulls, known, joinedIn, !noQuotes, noQuotes, header, noHeader, footerRows);
    }
}
