package io.winnow.formats.table;

import io.winnow.formats.arrow.ArrowMessages;
import io.winnow.formats.file.InputFile;
import io.winnow.formats.npy.Npy;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The formats of tables. */
public enum TableFormat {
    CSV("csv"),
    TSV("tsv|tab"),
    ARROW("arrow|feather|ipc"),
    ARROW_STREAM("arrows"),
    PARQUET("parquet|parq|pq"),
    NPY("npy");

    /** The first bytes of files that are easily taken for one of these. */
    private static final Map<String, String> OTHERS = Map.of(
            "FEA1",
            "Feather version 1",
            "PK\3\4",
            "a ZIP archive, such as .xlsx",
            "BZh9",
            "compressed with bzip2",
            "\u00FD7zXZ",
            "compressed with xz",
            "\u001F\u008B",
            "compressed twice",
            "\u0089PNG",
            "an image",
            "\u00D0\u00CF\u0011",
            "an old Office file");

    private final String endings;

    TableFormat(String endings) {
        this.endings = endings;
    }

    public static Optional<TableFormat> named(Object file) {
        return Stream.of(values())
                .filter(format -> InputFile.endsIn(file, format.endings))
                .findFirst();
    }

    /** By its first bytes, or else by its name. */
    public static TableFormat of(InputFile file) throws IOException {
        if (Npy.is(file)) {
            return NPY;
        } else if (isParquet(file)) {
            return PARQUET;
        } else if (file.startsWith(ArrowMessages.MAGIC + "\0\0")) {
            return ARROW;
        } else if (file.startsWith("\u00FF\u00FF\u00FF\u00FF") || ArrowMessages.isOldStream(file)) {
            return ARROW_STREAM;
        }
        for (Map.Entry<String, String> other : OTHERS.entrySet()) {
            if (file.startsWith(other.getKey())) {
                throw new IOException(
                        file + " is " + other.getValue() + ", but must be CSV, TSV, Parquet, Arrow or .npy");
            }
        }
        return named(file).orElse(CSV);
    }

    /** A header of CSV may start with the same letters, as in PAR1,PAR2, but a page or a footer starts with a control character. */
    private static boolean isParquet(InputFile file) throws IOException {
        try (FileChannel channel = file.open()) {
            String start = new String(InputFile.read(channel, 0, 5), StandardCharsets.ISO_8859_1);
            return start.matches("PAR1\\x15")
                    || (start.matches("(?s)PAR[1E].?")
                            && !named(file).map(TableFormat::isText).orElse(false));
        }
    }

    /** The usual one. */
    public String ending() {
        return endings.replaceFirst("\\|.*", "");
    }

    public boolean isText() {
        return this == CSV || this == TSV;
    }

    /** Whether a table in this format can be written in another. Cells of text are never parsed, so they stay text. */
    public boolean gives(TableFormat other) {
        return this == other || (isText() ? other.isText() : this != NPY && other != NPY);
    }
}
