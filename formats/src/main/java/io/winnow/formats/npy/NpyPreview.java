package io.winnow.formats.npy;

import io.winnow.Column;
import io.winnow.formats.file.InputFile;
import io.winnow.formats.table.Preview;
import java.io.IOException;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** An array as text. A 1-D one is a column. */
public final class NpyPreview {
    private static final int COLUMNS_AT_EACH_END = 4;

    private NpyPreview() {}

    public static Preview of(InputFile file) throws IOException {
        try (Npy array = Npy.read(file, 2)) {
            int columns = array.header().isMatrix() ? array.header().shape().columns() : 1;
            return Preview.of(
                    IntStream.range(0, array.header().dimensions().getFirst()).iterator(),
                    row -> cells(array.column(), row * columns, columns));
        }
    }

    private static List<String> cells(Column values, int from, int count) {
        IntFunction<String> cell = column -> spell(values, from + column);
        if (count <= 2 * COLUMNS_AT_EACH_END + 1) {
            return IntStream.range(0, count).mapToObj(cell).toList();
        }
        return Stream.of(
                        IntStream.range(0, COLUMNS_AT_EACH_END).mapToObj(cell),
                        Stream.of("..."),
                        IntStream.range(count - COLUMNS_AT_EACH_END, count).mapToObj(cell))
                .flatMap(part -> part)
                .toList();
    }

    private static String spell(Column values, int index) {
        return switch (values.type()) {
            case BOOLEAN -> String.valueOf(values.getBoolean(index));
            case FLOAT32 -> String.valueOf((float) values.getDouble(index));
            case FLOAT64 -> String.valueOf(values.getDouble(index));
            case UINT64 -> Long.toUnsignedString(values.getLong(index));
            default -> String.valueOf(values.getLong(index));
        };
    }
}
