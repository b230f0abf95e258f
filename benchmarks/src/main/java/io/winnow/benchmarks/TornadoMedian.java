package io.winnow.benchmarks;

import io.winnow.kernel.FloatNetworks;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.WorkerGrid;
import uk.ac.manchester.tornado.api.WorkerGrid2D;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

/** A 5x5 median filter with a reflected border, as a user writes it: one thread for each pixel. */
public final class TornadoMedian {
    private static final int SIDE = 5;
    private static final int GROUP_WIDTH = 32;
    private static final int GROUP_HEIGHT = 8;
    private static final int TILE_WIDTH = GROUP_WIDTH + SIDE - 1;
    private static final int TILE_HEIGHT = GROUP_HEIGHT + SIDE - 1;

    private TornadoMedian() {}

    /** Whole work-groups that cover the image. */
    static WorkerGrid grid(int rows, int columns) {
        WorkerGrid grid = new WorkerGrid2D(
                Math.ceilDiv(columns, GROUP_WIDTH) * GROUP_WIDTH, Math.ceilDiv(rows, GROUP_HEIGHT) * GROUP_HEIGHT);
        grid.setLocalWork(GROUP_WIDTH, GROUP_HEIGHT, 1);
        return grid;
    }

    public static void filter(KernelContext context, FloatArray image, FloatArray out, int rows, int columns) {
        // A group first loads the pixels that it needs, so that a window takes no index arithmetic.
        float[] tile = context.allocateFloatLocalArray(TILE_HEIGHT * TILE_WIDTH);
        int top = context.groupIdy * GROUP_HEIGHT - SIDE / 2;
        int left = context.groupIdx * GROUP_WIDTH - SIDE / 2;
        int thread = context.localIdy * GROUP_WIDTH + context.localIdx;
        for (int i = thread; i < TILE_HEIGHT * TILE_WIDTH; i += GROUP_HEIGHT * GROUP_WIDTH) {
            int row = reflect(top + i / TILE_WIDTH, rows);
            int column = reflect(left + i % TILE_WIDTH, columns);
            tile[i] = image.get(row * columns + column);
        }
        context.localBarrier(); // The tile is loaded.

        // TornadoVM unrolls loops with constant bounds and no branches, and the window then stays in registers.
        float[] window = new float[SIDE * SIDE];
        int corner = context.localIdy * TILE_WIDTH + context.localIdx;
        for (int r = 0; r < SIDE; r++) {
            for (int c = 0; c < SIDE; c++) {
                window[r * SIDE + c] = tile[corner + r * TILE_WIDTH + c];
            }
        }
        float median = FloatNetworks.median(window, SIDE * SIDE);
        if (context.globalIdx < columns && context.globalIdy < rows) {
            out.set(context.globalIdy * columns + context.globalIdx, median);
        }
    }

    /** Mirrors a position about the edge that it is beyond. One that is a whole length beyond becomes 0. */
    private static int reflect(int position, int length) {
        return Math.max(0, Math.min(Math.max(position, -1 - position), 2 * length - 1 - position));
    }
}
