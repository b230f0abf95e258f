package io.winnow.tornado.select;

import io.winnow.tornado.formula.Interpreter;
import io.winnow.tornado.kernel.AnyArray;
import io.winnow.tornado.kernel.Control;
import io.winnow.tornado.kernel.GroupScan;
import io.winnow.tornado.kernel.Slots;
import io.winnow.tornado.kernel.Unroll;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;
import uk.ac.manchester.tornado.api.types.arrays.TornadoMemorySegment;

/**
 * Stream compaction. {@link #mark} evaluates a formula's flags, keeps them as bits, and counts those of each tile. The counts are
 * {@linkplain GroupScan#scanColumns scanned}. From then on the bits alone say which elements are kept and where each goes, for any
 * number of columns.
 *
 * <pre>
 * flags          1 0 0 1 | 0 1 0 0
 * counts         2       | 1
 * scanned        0       | 2
 * positions      0 3 5
 * </pre>
 *
 * <p>Source: Billeter, Olsson and Assarsson, "Efficient stream compaction on wide SIMD many-core architectures" (2009). Cost: one
 * read of the formula's columns, and one read and one write of each element that is kept.
 */
public final class Compaction {
    /** Each thread has one word of bits. */
    public static final int TILE = Integer.SIZE * Control.THREADS;

    /** A thread has so many loads on their way at once. */
    private static final int BATCH = 8;

    /** As {@link Interpreter#BATCH}, which with a comparison would be too much for Graal to unroll. */
    private static final int MARKED_AT_ONCE = 4;

    private Compaction() {}

    public static void mark(
            KernelContext context,
            IntArray control,
            IntArray words,
            IntArray counts,
            TornadoMemorySegment first,
            TornadoMemorySegment second,
            TornadoMemorySegment third,
            int layout,
            int code1,
            int code2,
            int code3) {
        int[] columns = context.allocateIntLocalArray(Control.THREADS + Control.THREADS / Integer.SIZE);
        int[] options = new int[Interpreter.OPTIONS];
        Interpreter.readOptions(control, options, Interpreter.BRIEF);
        int thread = context.localIdx;
        int tileStart = context.groupIdx * TILE;
        int rest = Math.min(control.get(Slots.LENGTH) - tileStart, TILE);

        // Neighbouring threads read neighbouring elements, so each gets a column of the tile's bits.
        int column = Math.max(Math.min(control.get(SelectSlots.AS_OFFSETS), rest) - context.globalIdx, 0);
        for (int batch = thread; batch < rest; batch += MARKED_AT_ONCE * Control.THREADS) {
            for (int k = 0; k < MARKED_AT_ONCE; k++) {
                long[] value = new long[1];
                int i = batch + k * Control.THREADS;
                int position = tileStart + Math.min(i, rest - 1);
                Interpreter.evaluateLong(options, position, first, second, third, layout, code1, code2, code3, value);
                column |= (i < rest ? (int) value[0] : options[0]) << (i >> 8);
            }
        }
        columns[thread + (thread >> 5)] = column;
        context.localBarrier(); // Every column is there.

        int word = 0;
        for (int bit : Unroll.below(Integer.SIZE)) {
            word |= ((columns[(thread & 7) * (Integer.SIZE + 1) + bit] >> (thread >> 3)) & 1) << bit;
        }
        words.set(context.globalIdx, word);
        int count = GroupScan.total(context, Integer.bitCount(word));
        if (thread == 0) {
            counts.set(context.groupIdx, count);
        }
        Control.checkIn(control, context.globalIdx, context.localGroupSizeX);
    }

    /** Writes the elements that are kept. With a source width of 0 it writes their positions, and if they are offsets the length too. */
    public static void keep(
            KernelContext context,
            IntArray control,
            IntArray words,
            IntArray counts,
            TornadoMemorySegment source,
            TornadoMemorySegment out,
            int sourceWidth) {
        int[] tileWords = context.allocateIntLocalArray(Control.THREADS);
        int[] firstPlaces = context.allocateIntLocalArray(Control.THREADS);
        int zero = Control.opaqueZero(control);
        int thread = context.localIdx;
        int length = control.get(Slots.LENGTH);
        int stored = words.get(context.globalIdx);
        int mine = length > 0 ? stored : 0;
        tileWords[thread] = mine;
        firstPlaces[thread] = GroupScan.before(context, Integer.bitCount(mine)) + counts.get(context.groupIdx);
        context.localBarrier(); // Every word knows where its first element goes.

        int bit = 1 << (thread & 31);
        int lowerBits = ~(-1 << (thread & 31));
        int width = sourceWidth == 0 ? Integer.BYTES : sourceWidth;
        for (int batch = thread; batch < TILE; batch += BATCH * Control.THREADS) {
            long[] values = new long[BATCH];
            int[] batchWords = new int[BATCH];
            for (int k : Unroll.below(BATCH)) {
                int position = context.groupIdx * TILE + batch + k * Control.THREADS;
                batchWords[k] = tileWords[(batch >> 5) + k * (Control.THREADS >> 5)];
                // An element that is dropped is not read, which spares a sparse filter most of the column.
                int index = (batchWords[k] & bit) != 0 ? position : 0;
                long element = sourceWidth == Long.BYTES
                        ? AnyArray.getLong(source, index)
                        : AnyArray.getInt(source, sourceWidth, index);
                values[k] = sourceWidth == 0 ? position : element;
            }
            for (int k : Unroll.below(BATCH)) {
                if ((batchWords[k] & bit) != 0) {
                    int place = firstPlaces[(batch >> 5) + k * (Control.THREADS >> 5)]
                            + Integer.bitCount(batchWords[k] & lowerBits);
                    AnyArray.set(out, width, place, values[k], zero);
                }
            }
        }
        if (context.globalIdx < control.get(SelectSlots.AS_OFFSETS)) {
            AnyArray.set(out, width, counts.get(control.get(Slots.COUNT)), (long) length, zero);
        }
        Control.checkIn(control, context.globalIdx, context.localGroupSizeX);
    }
}
