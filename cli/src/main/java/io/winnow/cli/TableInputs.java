package io.winnow.cli;

import io.winnow.formats.file.InputFile;
import io.winnow.formats.table.TableFormat;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The files of one table. They must all be text, or all be Arrow or Parquet. */
final class TableInputs implements Closeable {
    private final List<InputFile> files = new ArrayList<>();

    TableInputs(List<Path> paths) throws IOException {
        try {
            for (Path path : paths) {
                files.add(new InputFile(path));
                if (files.size() > 1) {
                    requireJoinable(files.getLast());
                }
            }
        } catch (IOException | RuntimeException e) {
            close();
            throw e;
        }
    }

    private void requireJoinable(InputFile other) throws IOException {
        TableFormat ours = TableFormat.of(first());
        TableFormat theirs = TableFormat.of(other);
        if (ours == TableFormat.NPY || !theirs.gives(ours) || !ours.gives(theirs)) {
            throw new IOException("%s is %s, and %s is %s, which cannot be read as one table"
                    .formatted(first(), Words.of(ours), other, Words.of(theirs)));
        }
    }

    InputFile first() {
        return files.getFirst();
    }

    List<InputFile> all() {
        return files;
    }

    @Override
    public void close() throws IOException {
        for (InputFile file : files) {
            file.close();
        }
    }
}
