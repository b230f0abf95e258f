package io.winnow.tornado.kernels;

import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.types.arrays.ByteArray;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

/** Head flags to offsets: count the heads of each tile, {@link GroupScan#scanColumns scan} the counts, write the heads. */
public final class HeadFlags {
    private static final int ITEMS = 16;
    public static final int TILE = ITEMS * Control.THREADS;

    /** 1 if the first element is a head whatever its flag, and the length follows the last head. Otherwise 0. */
    public static final int AS_OFFSETS = Control.OWN;

    private HeadFlags() {}

    public static void countHeads(KernelContext context, IntArray control, ByteArray flags, IntArray counts) {
        int from = context.globalIdx * ITEMS;
        int mine = heads(flags, from, Math.min(from + ITEMS, control.get(Control.LENGTH)), control.get(AS_OFFSETS));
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
        int asOffsets = control.get(AS_OFFSETS);
        int next = GroupScan.before(context, heads(flags, from, to, asOffsets)) + counts.get(context.groupIdx);
        for (int i = from; i < to; i++) {
            int head = head(flags, i, asOffsets);
            if (head != 0) {
                offsets.set(next, i);
            }
            next += head;
        }
        int segments = counts.get(control.get(Control.COUNT));
        if (context.globalIdx < asOffsets) {
            offsets.set(segments, length);
        }
        if (context.globalIdx == 0) {
            control.set(Control.RESULT, segments);
        }
        Control.checkIn(control, context.globalIdx, context.localGroupSizeX);
    }

    private static int heads(ByteArray flags, int from, int to, int asOffsets) {
        int heads = 0;
        for (int i = from; i < to; i++) {
            heads += head(flags, i, asOffsets);
        }
        return heads;
    }

    /** 1 if the flag is set, or the element is the first of some offsets. Otherwise 0. */
    private static int head(ByteArray flags, int i, int asOffsets) {
        int first = i == 0 ? asOffsets : 0;
        return flags.get(i) != 0 ? 1 : first;
    }
}
