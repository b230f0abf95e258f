package io.winnow.cli;

import io.winnow.formats.table.Preview;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jline.utils.WCWidth;

/** Lays a table out for a terminal: in columns, with numbers to the right and long cells cut short. */
final class AlignedTable {
    private static final int WIDEST = 40;
    private static final String CUT = "...";
    private static final Pattern NUMBER = Pattern.compile("|[-+]?([\\d.,]+([eE][-+]?\\d+)?|NaN|Infinity)");

    private AlignedTable() {}

    static String of(Preview table) {
        List<List<String>> rows = Stream.concat(table.first().stream(), table.last().stream())
                .map(row ->
                        row.stream().map(cell -> Terminal.escape(cell.strip())).toList())
                .toList();
        int columns = rows.stream().mapToInt(List::size).max().orElse(0);
        // A title or a remark stands alone in its line, and would otherwise widen the first column.
        Predicate<List<String>> isAligned = row -> row.size() > 1 || columns == 1;
        List<UnaryOperator<String>> layouts = IntStream.range(0, columns)
                .mapToObj(column -> layout(rows.stream()
                        .filter(isAligned)
                        .filter(row -> column < row.size())
                        .map(row -> row.get(column))
                        .toList()))
                .toList();
        List<String> lines = new ArrayList<>();
        for (List<String> row : rows) {
            lines.add(IntStream.range(0, row.size())
                    .mapToObj(column ->
                            isAligned.test(row) ? layouts.get(column).apply(row.get(column)) : row.get(column))
                    .collect(Collectors.joining("  "))
                    .stripTrailing());
        }
        if (table.omitted() > 0) {
            lines.add(table.first().size(), String.format(Locale.ROOT, "... %,d more rows ...", table.omitted()));
        }
        return lines.stream().map(line -> line + "\n").collect(Collectors.joining());
    }

    /** The first cell may be a heading, and so does not decide whether these are numbers. */
    private static UnaryOperator<String> layout(List<String> cells) {
        int width = cells.stream()
                .map(AlignedTable::cut)
                .mapToInt(AlignedTable::width)
                .max()
                .orElse(0);
        boolean areNumbers = cells.stream().skip(1).allMatch(NUMBER.asMatchPredicate());
        return cell -> {
            String padding = " ".repeat(width - width(cut(cell)));
            return areNumbers ? padding + cut(cell) : cut(cell) + padding;
        };
    }

    private static String cut(String cell) {
        if (width(cell) <= WIDEST) {
            return cell;
        }
        int end = 0;
        for (int used = 0; (used += width(cell.codePointAt(end))) <= WIDEST - CUT.length(); ) {
            end = cell.offsetByCodePoints(end, 1);
        }
        return cell.substring(0, end) + CUT;
    }

    private static int width(String text) {
        return text.codePoints().map(AlignedTable::width).sum();
    }

    /** A Chinese character takes two columns, and an accent none. */
    private static int width(int codePoint) {
        return Math.max(0, WCWidth.wcwidth(codePoint));
    }
}
