package io.winnow.internal.cpu.sort;

import static io.winnow.ColumnType.FLOAT32;
import static io.winnow.ColumnType.FLOAT64;
import static io.winnow.ColumnType.INT16;
import static io.winnow.ColumnType.INT32;
import static io.winnow.ColumnType.INT64;
import static io.winnow.ColumnType.INT8;
import static io.winnow.ColumnType.UINT16;

import io.winnow.ColumnType;
import io.winnow.internal.cpu.move.Moves;
import io.winnow.internal.cpu.parallel.IntLanes;
import io.winnow.internal.cpu.parallel.LongLanes;
import io.winnow.internal.memory.Elements;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Sorts a whole Java array where it lies, with no plan, for the calls in which a plan would gain little over {@code Arrays.sort}. */
public final class JdkSort {
    private JdkSort() {}

    /** Whether the JDK's sort of a long array keeps up with one thread of the CPU backend, which would need memory for a copy. */
    public static boolean keepsUp(ColumnType type) {
        return type.byteSize() < Integer.BYTES
                || (type.byteSize() == Long.BYTES
                        ? LongLanes.fastest().jdkSortUsesVectors()
                        : IntLanes.fastest().jdkSortUsesVectors());
    }

    /** Returns false, and changes nothing, unless the memory is an array of its type. */
    public static boolean sort(MemorySegment memory, ColumnType type, int length, boolean descending) {
        int from = (int) (memory.address() / type.byteSize());
        int to = from + length;
        if (memory.address() % type.byteSize() != 0) {
            return false;
        }

        switch (memory.heapBase().orElse(memory)) {
            case float[] array when type == FLOAT32 -> Arrays.sort(array, from, to);
            case double[] array when type == FLOAT64 -> Arrays.sort(array, from, to);
            case int[] array when type == INT32 -> Arrays.sort(array, from, to);
            case long[] array when type == INT64 -> Arrays.sort(array, from, to);
            case short[] array when type == INT16 -> Arrays.sort(array, from, to);
            case char[] array when type == UINT16 -> Arrays.sort(array, from, to);
            case byte[] array when type == INT8 -> Arrays.sort(array, from, to);
            default -> {
                return false;
            }
        }
        if (type.isFloating()) {
            orderNans(memory, type, length);
        }
        if (descending) {
            Moves.ofWidth(type.byteSize()).reverse(memory, length);
        }
        return true;
    }

    /** The JDK leaves them last, in any order. Flipping the sign makes their unsigned order a signed one. */
    private static void orderNans(MemorySegment memory, ColumnType type, int length) {
        int first = length;
        while (first > 0 && Double.isNaN(Elements.toDouble(type, Elements.get(memory, type, first - 1)))) {
            first--;
        }
        if (length - first > 1) {
            long[] nans = IntStream.range(first, length)
                    .mapToLong(i -> Elements.get(memory, type, i) ^ Long.MIN_VALUE)
                    .sorted()
                    .toArray();
            for (int i = 0; i < nans.length; i++) {
                Elements.set(memory, type, first + i, nans[i] ^ Long.MIN_VALUE);
            }
        }
    }
}
