package io.winnow.benchmarks;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** What a Java programmer would write for the operations that read or write at random, on one thread. */
final class PlainLoops {

    /** Elements are moved as bits of their width. */
    private record Columns(MemorySegment source, MemorySegment target, int width) {
        void move(int from, int to) {
            switch (width) {
                case Byte.BYTES -> target.set(ValueLayout.JAVA_BYTE, to, source.get(ValueLayout.JAVA_BYTE, from));
                case Integer.BYTES ->
                    target.setAtIndex(ValueLayout.JAVA_INT, to, source.getAtIndex(ValueLayout.JAVA_INT, from));
                default -> target.setAtIndex(ValueLayout.JAVA_LONG, to, source.getAtIndex(ValueLayout.JAVA_LONG, from));
            }
        }
    }

    static final List<String> NAMES = List.of("gather", "scatter", "search");

    private PlainLoops() {}

    static Contender of(String name, Data keys) {
        int length = keys.length();
        int[] indices = Data.below(length, length, 7).toArray(int[].class);
        Columns columns = new Columns(keys.onHeap(), keys.onHeap(), keys.type().byteSize());
        int[] ascending = IntStream.range(0, length).toArray();
        int[] found = new int[length];
        Runnable loop = switch (name) {
            case "gather" ->
                () -> {
                    for (int i = 0; i < length; i++) {
                        columns.move(indices[i], i);
                    }
                };
            case "scatter" ->
                () -> {
                    for (int i = 0; i < length; i++) {
                        columns.move(i, indices[i]);
                    }
                };
            default -> () -> Arrays.setAll(found, i -> Arrays.binarySearch(ascending, indices[i]));
        };
        return Contender.of(loop, () -> 0);
    }
}
