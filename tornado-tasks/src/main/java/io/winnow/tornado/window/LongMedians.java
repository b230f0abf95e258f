package io.winnow.tornado.window;

import io.winnow.internal.keys.Borders;
import io.winnow.internal.keys.LongKeys;
import io.winnow.internal.keys.Twins;
import io.winnow.tornado.kernel.AnyArray;
import io.winnow.tornado.kernel.Control;
import io.winnow.tornado.kernel.Expanded;
import io.winnow.tornado.kernel.LongRegisters;
import io.winnow.tornado.kernel.Slots;
import io.winnow.tornado.kernel.Unroll;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;
import uk.ac.manchester.tornado.api.types.arrays.TornadoMemorySegment;

/**
 * Medians of square windows, by the selection networks of {@code WindowNetwork}. A work-group stages a tile of one
 * channel in local memory, encoded and with its borders. Each thread takes a stack of windows from it, one below the
 * other, which overlap and so share most of their comparisons.
 *
 * <pre>
 * row 0   x x x   a                        a, b, c and d are the 3 x 3 windows of one thread
 * row 1   x x x   a b
 * row 2   x x x   a b c
 * row 3   x x x     b c d
 * row 4   x x x       c d
 * row 5   x x x         d
 * </pre>
 *
 * <p>Source: Adams, "Fast median filters using separable sorting networks" (2021). Cost: about one read and one write
 * of each pixel in global memory.
 */
@Twins(int.class)
public final class LongMedians {
    /** The columns of a tile, those that only its neighbours' windows are centred on included. */
    public static final int WIDTH = 128;

    /** Taller stacks share more work, but need more registers and take longer to compile. */
    private static final int STACK = 4;

    private static final int STACKS = Control.THREADS / WIDTH;

    /** The rows of output in a tile. */
    public static final int HEIGHT = STACKS * STACK;

    private LongMedians() {}

    public static void side3(
            KernelContext context, IntArray control, TornadoMemorySegment image, TornadoMemorySegment out, int width) {
        medians(context, control, image, out, width, 3);
    }

    public static void side4(
            KernelContext context, IntArray control, TornadoMemorySegment image, TornadoMemorySegment out, int width) {
        medians(context, control, image, out, width, 4);
    }

    public static void side5(
            KernelContext context, IntArray control, TornadoMemorySegment image, TornadoMemorySegment out, int width) {
        medians(context, control, image, out, width, 5);
    }

    public static void side6(
            KernelContext context, IntArray control, TornadoMemorySegment image, TornadoMemorySegment out, int width) {
        medians(context, control, image, out, width, 6);
    }

    public static void side7(
            KernelContext context, IntArray control, TornadoMemorySegment image, TornadoMemorySegment out, int width) {
        medians(context, control, image, out, width, 7);
    }

    public static void side8(
            KernelContext context, IntArray control, TornadoMemorySegment image, TornadoMemorySegment out, int width) {
        medians(context, control, image, out, width, 8);
    }

    public static void side9(
            KernelContext context, IntArray control, TornadoMemorySegment image, TornadoMemorySegment out, int width) {
        medians(context, control, image, out, width, 9);
    }

    public static void side10(
            KernelContext context, IntArray control, TornadoMemorySegment image, TornadoMemorySegment out, int width) {
        medians(context, control, image, out, width, 10);
    }

    /** {@code COUNT} is the number of tiles across the image, and the axes are in the order of its shape. */
    @Expanded
    private static void medians(
            KernelContext context,
            IntArray control,
            TornadoMemorySegment image,
            TornadoMemorySegment out,
            int width,
            int side) {
        long[] tile = context.allocateLongLocalArray((HEIGHT + side) * WIDTH);
        int rows = control.get(WindowSlots.SIZE);
        int columns = control.get(WindowSlots.SIZE + 1);
        int channels = Math.max(control.get(WindowSlots.SIZE + 2), 1);
        int across = Math.max(control.get(Slots.COUNT), 1);
        int order = control.get(Slots.ORDER);
        int sign = control.get(WindowSlots.SIGN);
        int zero = Control.opaqueZero(control);
        int channel = context.groupIdx % channels;
        int place = context.groupIdx / channels;
        int x = context.localIdx & (WIDTH - 1);
        int column = place % across * (WIDTH - side + 1) + x;
        int top = place / across * HEIGHT;
        stage(
                context,
                control,
                image,
                width,
                tile,
                top - control.get(WindowSlots.BEFORE),
                column - control.get(WindowSlots.BEFORE + 1),
                channel,
                side);

        long[] window = new long[(STACK + side - 1) * side];
        long[] results = new long[STACK];
        int y = context.localIdx / WIDTH * STACK;
        for (int r : Unroll.below(STACK + side - 1)) {
            for (int c : Unroll.below(side)) {
                window[r * side + c] = tile[y * WIDTH + x + (r * WIDTH + c)];
            }
        }
        LongRegisters.medians(window, side, results);

        int wanted = Math.min(WIDTH - side - x, columns - 1 - column) < 0 ? 0 : rows - top - y;
        int first = ((top + y) * columns + column) * channels + channel;
        for (int k : Unroll.below(STACK)) {
            if (k < wanted) {
                AnyArray.set(
                        out, width, first + k * columns * channels, LongKeys.decode(results[k], order) ^ sign, zero);
            }
        }
        Control.checkIn(control, context.globalIdx, context.localGroupSizeX);
    }

    /** Each thread loads every other row of one column. */
    @Expanded
    private static void stage(
            KernelContext context,
            IntArray control,
            TornadoMemorySegment image,
            int width,
            long[] tile,
            int top,
            int column,
            int channel,
            int side) {
        int[] sourceRows = context.allocateIntLocalArray(HEIGHT + side);
        int columns = control.get(WindowSlots.SIZE + 1);
        int channels = control.get(WindowSlots.SIZE + 2);
        int border = control.get(WindowSlots.BORDER);
        if (context.localIdx < HEIGHT + side) {
            int rows = Math.max(control.get(WindowSlots.SIZE), 1);
            sourceRows[context.localIdx] = Borders.source(top + context.localIdx, rows, border);
        }
        int sourceColumn = Borders.source(column, Math.max(columns, 1), border);
        context.localBarrier(); // Every row is known.

        long[] loaded = new long[(HEIGHT + side) / STACKS];
        int sign = control.get(WindowSlots.SIGN);
        long fill = Control.getLong(control, WindowSlots.FILL);
        int order = control.get(Slots.ORDER);
        for (int k : Unroll.below((HEIGHT + side) / STACKS)) {
            int row = sourceRows[context.localIdx / WIDTH + k * STACKS];
            long pixel = AnyArray.getLong(
                    image, width, (Math.max(row, 0) * columns + Math.max(sourceColumn, 0)) * channels + channel);
            loaded[k] = Math.min(row, sourceColumn) == Borders.OUTSIDE ? fill : pixel;
        }
        for (int k : Unroll.below((HEIGHT + side) / STACKS)) {
            tile[context.localIdx + k * Control.THREADS] = LongKeys.encodeDistinct(loaded[k] ^ sign, order);
        }
        context.localBarrier(); // The tile is loaded.
    }
}
