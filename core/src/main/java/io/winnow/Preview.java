package io.winnow;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The text of a column or a table: its first and last values, as pandas shows them. */
final class Preview {
    /** So many rows or columns are shown at each end. */
    private static final int EDGE = 5;

    /** In code points. */
    private static final int LONGEST_LABEL = 40;

    private static final int GAP = -1;
    private static final String DOTS = "...";

    private Preview() {}

    static String of(Column column) {
        Shape shape = column.shape();
        return column.describe()
                + orReason(() -> {
                    if (shape.rows() == 1 || shape.length() == 0) {
                        return shown(shape.length())
                                .mapToObj(i -> cell(column, i))
                                .collect(Collectors.joining(", ", " [", "]"));
                    }
                    return "\n"
                            + aligned(shown(shape.rows())
                                    .mapToObj(row -> shown(shape.rowLength())
                                            .mapToObj(i -> cell(
                                                    column, row == GAP || i == GAP ? GAP : row * shape.rowLength() + i))
                                            .toList())
                                    .toList());
                });
    }

    static String of(Table table) {
        List<String> names = table.names();
        return orReason(() -> {
                    int length = table.length();
                    List<List<String>> lines = new ArrayList<>();
                    lines.add(line("", names.size(), c -> text(names.get(c))));
                    shown(length)
                            .forEach(row -> lines.add(line(
                                    row == GAP ? DOTS : Integer.toString(row),
                                    names.size(),
                                    c -> cell(table.column(names.get(c)), row))));
                    return "%s\n[%d rows x %d columns]".formatted(aligned(lines), length, names.size());
                })
                .stripTrailing();
    }

    /** A debugger or a log may ask at any time, such as when a column is closed or a run is using it. */
    private static String orReason(Supplier<String> values) {
        try {
            return values.get();
        } catch (IllegalStateException | IllegalArgumentException | BackendException | WrongThreadException e) {
            return " (" + e.getMessage() + ")";
        }
    }

    private static List<String> line(String first, int columns, IntFunction<String> cells) {
        return Stream.concat(Stream.of(first), shown(columns).mapToObj(c -> c == GAP ? DOTS : cells.apply(c)))
                .toList();
    }

    /** The indices that are shown, with a {@link #GAP} for those between. */
    private static IntStream shown(int count) {
        return count <= 2 * EDGE + 1
                ? IntStream.range(0, count)
                : IntStream.rangeClosed(0, 2 * EDGE)
                        .map(i -> i < EDGE ? i : i == EDGE ? GAP : count - 1 - 2 * EDGE + i);
    }

    private static String cell(Column column, int index) {
        if (index == GAP) {
            return DOTS;
        } else if (column.isNull(index)) {
            return "null";
        }
        Levels levels = column.levels().orElse(null);
        if (levels != null && levels.labels().isPresent()) {
            return '"' + text(String.valueOf(column.getString(index))) + '"';
        } else if (levels != null) {
            return levels.numbers() != null
                    ? Double.toString(column.getDouble(index))
                    : "rank " + (long) column.getDouble(index);
        }
        return switch (column.type()) {
            case BOOLEAN -> Boolean.toString(column.getBoolean(index));
            case FLOAT32 -> Float.toString((float) column.getDouble(index));
            case FLOAT64 -> Double.toString(column.getDouble(index));
            case UINT64 -> Long.toUnsignedString(column.getLong(index));
            case INT8, UINT8, INT16, UINT16, INT32, UINT32, INT64 -> Long.toString(column.getLong(index));
        };
    }

    /** What a terminal or a log would act on, such as a line break or a change of direction, is shown as its number. */
    private static String text(String text) {
        String start = text.codePoints()
                .limit(LONGEST_LABEL)
                .mapToObj(c -> switch (Character.getType(c)) {
                    case Character.CONTROL, Character.FORMAT, Character.LINE_SEPARATOR, Character.PARAGRAPH_SEPARATOR ->
                        "\\u%04x".formatted(c);
                    default -> Character.toString(c);
                })
                .collect(Collectors.joining());
        return text.codePointCount(0, text.length()) > LONGEST_LABEL ? start + DOTS : start;
    }

    private static String aligned(List<List<String>> lines) {
        int[] widths = IntStream.range(0, lines.getFirst().size())
                .map(c -> lines.stream()
                        .mapToInt(line -> line.get(c).length())
                        .max()
                        .orElseThrow())
                .toArray();
        return lines.stream()
                .map(line -> IntStream.range(0, widths.length)
                        .mapToObj(c -> " ".repeat(widths[c] - line.get(c).length()) + line.get(c))
                        .collect(Collectors.joining("  ")))
                .collect(Collectors.joining("\n"));
    }
}
