package io.winnow.cpu;

import static io.winnow.ColumnType.FLOAT32;
import static io.winnow.ColumnType.FLOAT64;
import static io.winnow.ColumnType.INT16;
import static io.winnow.ColumnType.INT32;
import static io.winnow.ColumnType.INT64;
import static io.winnow.ColumnType.INT8;
import static io.winnow.ColumnType.UINT16;

import io.winnow.ColumnType;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/** Sorts a whole Java array where it lies, with no plan, for the calls in which nothing would beat {@code Arrays.sort}. */
public final class JdkSort {
    private JdkSort() {}

    /** Whether it beats one thread of the CPU backend on long arrays. It counts the values of the narrow types. */
    public static boolean isFastest(ColumnType type) {
        return type.byteSize() < Integer.BYTES
                || (type.byteSize() == Long.BYTES
                        ? LongLanes.fastest().jdkSortIsFastest()
                        : IntLanes.fastest().jdkSortIsFastest());
    }

    /**
     * Returns whether it sorted the memory. If not, that is no array of its type, or has several NaNs, which the JDK leaves
     * in any order. It then holds the same values, perhaps in another order.
     */
    public static boolean sort(MemorySegment memory, ColumnType type, int length, boolean descending) {
        int from = (int) (memory.address() / type.byteSize());
        int to = from + length;
        if (memory.address() % type.byteSize() != 0) {
            return false;
        }
        boolean sorted = true;
        switch (memory.heapBase().orElse(memory)) {
            case float[] array
            when type == FLOAT32 -> {
                Arrays.sort(array, from, to);
                sorted = length < 2 || !Float.isNaN(array[to - 2]);
            }
            case double[] array
            when type == FLOAT64 -> {
                Arrays.sort(array, from, to);
                sorted = length < 2 || !Double.isNaN(array[to - 2]);
            }
            case int[] array when type == INT32 -> Arrays.sort(array, from, to);
            case long[] array when type == INT64 -> Arrays.sort(array, from, to);
            case short[] array when type == INT16 -> Arrays.sort(array, from, to);
            case char[] array when type == UINT16 -> Arrays.sort(array, from, to);
            case byte[] array when type == INT8 -> Arrays.sort(array, from, to);
            default -> sorted = false;
        }
        if (sorted && descending) {
            Moves.ofWidth(type.byteSize()).reverse(memory, length);
        }
        return sorted;
    }
}
