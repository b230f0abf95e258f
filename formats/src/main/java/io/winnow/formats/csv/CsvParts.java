package io.winnow.formats.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.winnow.formats.file.InputFile;
import io.winnow.formats.file.ScratchFile;
import io.winnow.formats.table.Names;
import io.winnow.formats.table.TableFile;
import io.winnow.formats.table.TableFormat;
import java.io.IOException;
import java.io.Writer;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Joins CSV files that have the same columns into one: the head of the first, and then the rows of each. Footers speak of one file, and are left out. */
public final class CsvParts {
    private CsvParts() {}

    /** One file as it is, or several as one. */
    public static CsvTable read(
            List<InputFile> files, CsvOptions options, TableFile.Request request, CsvTable.Setting setting)
            throws IOException {
        if (files.size() == 1) {
            return new CsvTable(files.getFirst(), TableFormat.of(files.getFirst()), options, request, setting, null);
        }
        List<CsvRows> parts = new ArrayList<>();
        for (InputFile file : files) {
            int done = parts.size();
            parts.add(CsvTable.index(
                    file, options, request, share -> setting.progress().accept((done + share) / files.size())));
            requireSameColumns(parts.getFirst(), parts.getLast());
        }
        Charset encoding = commonEncoding(parts);
        CsvOptions certain = options.ofJoined(parts.getFirst().layout(), encoding);
        try (ScratchFile joined = new ScratchFile()) {
            try (Writer out = Files.newBufferedWriter(joined.path(), encoding)) {
                write(parts, encoding, out);
            }
            try (InputFile all = new InputFile(joined.path(), files.getFirst().toString())) {
                return new CsvTable(
                        all, TableFormat.of(files.getFirst()), certain, request, setting, row -> place(parts, row));
            }
        }
    }

    private static void requireSameColumns(CsvRows first, CsvRows other) throws IOException {
        List<String> ours = names(first);
        List<String> theirs = names(other);
        boolean agree = ours.size() == theirs.size()
                && IntStream.range(0, ours.size())
                        .allMatch(i ->
                                IntStream.of(Names.matches(ours, theirs.get(i))).anyMatch(match -> match == i));
        if (ours.size() > 1
                && first.layout().dialect().separator()
                        != other.layout().dialect().separator()) {
            // The separator tells whether 1,250 is a fraction, so one table can have only one.
            throw new IOException("%s separates its cells with %s, but %s with %s, so they are not one table"
                    .formatted(
                            other.file(),
                            other.layout().dialect().separatorName(),
                            first.file(),
                            first.layout().dialect().separatorName()));
        } else if (!agree) {
            throw new IOException("%s has the columns %s, but %s has %s, so they are not one table"
                    .formatted(other.file(), Names.listed(theirs), first.file(), Names.listed(ours)));
        }
    }

    /** A separator at the end of every line makes a last column with no name, which does not count. */
    private static List<String> names(CsvRows part) {
        return part.layout().names().reversed().stream()
                .map(String::strip)
                .dropWhile(String::isEmpty)
                .toList()
                .reversed();
    }

    /** Their own, if they have only one. A file of plain ASCII fits any. */
    private static Charset commonEncoding(List<CsvRows> parts) {
        List<Charset> used = parts.stream()
                .map(CsvRows::text)
                .filter(text -> !text.isAscii())
                .map(TextFile::encoding)
                .distinct()
                .toList();
        return used.size() == 1 ? used.getFirst() : UTF_8;
    }

    private static void write(List<CsvRows> parts, Charset encoding, Writer out) throws IOException {
        CsvRows first = parts.getFirst();

        // UTF-16 cannot be recognised without its byte-order mark.
        boolean marked = parts.stream()
                .anyMatch(part ->
                        part.text().start() > 0 && part.text().encoding().equals(encoding));
        out.write(marked ? TextFile.BYTE_ORDER_MARK : "");
        first.writeHead(first.text().decodingTo(out, first.file()));
        for (CsvRows part : parts) {
            part.writeBody(part.text().decodingTo(out, part.file()));
        }
    }

    private static String place(List<CsvRows> parts, int row) {
        int within = row;
        for (CsvRows part : parts) {
            if (within < part.count()) {
                return part.place(within);
            }
            within -= part.count();
        }
        throw new IndexOutOfBoundsException(row);
    }
}
