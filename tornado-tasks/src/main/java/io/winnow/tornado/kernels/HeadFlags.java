package io.winnow.tornado.kernels;

import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.types.arrays.ByteArray;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

/** Head flags to offsets: count the heads of each tile, {@link GroupScan#scanColumns scan} the counts, write the heads. */
public final class HeadFlags {
    private static final int ITEMS = 16;
    public static final int TILE = ITEMS * Control.THREADS;

    private HeadFlags() {}

    public static void countHeads(KernelContext context, IntArray control, ByteArray flags, IntArray counts) {
        int from = context.globalIdx * ITEMS;
        int mine = heads(flags, from, Math.min(from + ITEMS, control.get(Control.LENGTH)));
        int before = GroupScan.before(context, mine);
        if (context.localIdx == Control.THREADS - 1) {
            counts.set(context.groupIdx, before + mine);
        }
        Control.checkIn(control, context.globalIdx, context.localGroupSizeX);
    }

    /** Also writes the last offset, and reports how many segments there are. */
    public static void writeOffsets(
            KernelContext context, IntArray control, ByteArray flags, IntArray counts, IntArray offsets) {
        int length = control.get(Control.LENGTH);
        int from = context.globalIdx * ITEMS;
        int to = Math.min(from + ITEMS, length);
        int next = GroupScan.before(context, heads(flags, from, to)) + counts.get(context.groupIdx);
        for (int i = from; i < to; i++) {
            int head = head(flags, i);
            if (head != 0) {
                offsets.set(next, i);
            }
            next += head;
        }
        if (context.globalIdx == 0) {
            int segments = counts.get(control.get(Control.COUNT));
            offsets.set(segments, length);
            control.set(Control.RESULT, segments);
        }
        Control.checkIn(control, context.globalIdx, context.localGroupSizeX);
    }

    private static int heads(ByteArray flags, int from, int to) {
        int heads = 0;
        for (int i = from; i < to; i++) {
            heads += head(flags, i);
        }
        return heads;
    }

    /** 1 if the flag is set or the element is the first, otherwise 0. */
    private static int head(ByteArray flags, int i) {
        int first = i == 0 ? 1 : 0;
        return flags.get(i) != 0 ? 1 : first;
    }
}
