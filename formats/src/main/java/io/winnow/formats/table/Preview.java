package io.winnow.formats.table;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;

/**
 * The first and last rows of a table, as text.
 *
 * @param omitted how many rows lie between them
 */
public record Preview(List<List<String>> first, long omitted, List<List<String>> last) {
    /** A table of up to so many rows and a header is shown whole, as pandas does. */
    private static final int MOST_ROWS = 61;

    private static final int AT_EACH_END = 10;

    /** A row is spelt only if it is shown. */
    public static <R> Preview of(Iterator<R> rows, Function<R, List<String>> cells) {
        List<R> head = new ArrayList<>();
        Deque<R> tail = new ArrayDeque<>();
        long count = 0;
        for (; rows.hasNext(); count++) {
            R row = rows.next();
            if (count < MOST_ROWS) {
                head.add(row);
            }
            tail.addLast(row);
            if (tail.size() > AT_EACH_END) {
                tail.removeFirst();
            }
        }
        return count <= MOST_ROWS
                ? new Preview(head.stream().map(cells).toList(), 0, List.of())
                : new Preview(
                        head.stream().limit(AT_EACH_END + 1).map(cells).toList(),
                        count - 2 * AT_EACH_END - 1,
                        tail.stream().map(cells).toList());
    }
}
