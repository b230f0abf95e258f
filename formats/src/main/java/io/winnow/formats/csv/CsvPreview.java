package io.winnow.formats.csv;

import io.winnow.formats.file.InputFile;
import io.winnow.formats.table.Preview;
import java.io.IOException;
import java.util.stream.Stream;

/** Reads back a TSV file that Winnow has written, to show it. */
public final class CsvPreview {
    private CsvPreview() {}

    public static Preview of(InputFile file, CsvOptions options) throws IOException {
        TextFile text = new TextFile(file, options.encoding());
        try (Stream<CsvLine> lines = new CsvDialect('\t', !options.noQuotes()).lines(text, text.start(), text.size())) {
            return Preview.of(lines.iterator(), CsvLine::cells);
        }
    }
}
