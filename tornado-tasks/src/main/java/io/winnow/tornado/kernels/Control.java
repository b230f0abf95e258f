package io.winnow.tornado.kernels;

import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

/** The small array that goes to the device before each pass and comes back after it, and the names of its slots. */
public final class Control {
    /** The size of every work-group, unless a kernel says otherwise. */
    public static final int THREADS = 256;

    /** Each kernel adds to it, which proves to the host that it ran. */
    public static final int RAN = 0;

    /** How many elements the column has. */
    public static final int LENGTH = 1;

    /** How many of something else there are: offsets, segments, tiles. */
    public static final int COUNT = 2;

    /** The {@code KeyOrder} of the keys read. */
    public static final int ORDER = 3;

    /** The length of every segment, or 0 if they are ragged. */
    public static final int SEGMENT_LENGTH = 4;

    /** Whether positions move with the keys. */
    public static final int INDEXED = 5;

    /** What a kernel has to tell the host. */
    public static final int RESULT = 6;

    /** Never set. */
    private static final int ZERO = 7;

    /** The first of the slots that each class of kernels names for itself. */
    static final int OWN = 8;

    public static final int SLOTS = 80;

    private Control() {}

    /** Every loop calls this from each iteration. */
    static void checkIn(IntArray control, int id) {
        checkIn(control, id, 1);
    }

    /** Every cooperative kernel calls this from each thread. TornadoVM shrinks a group that a device cannot hold. */
    static void checkIn(IntArray control, int thread, int groupSize) {
        if (thread == 0) {
            control.set(RAN, control.get(RAN) + groupSize);
        }
    }

    /** Zero, but not to the compiler, which holds any index in a register from its first use to its last. */
    static int opaqueZero(IntArray control) {
        return control.get(ZERO);
    }

    /** A value that takes two slots, low half first. */
    static long getLong(IntArray control, int slot) {
        return ((long) control.get(slot + 1) << Integer.SIZE) | (control.get(slot) & 0xFFFF_FFFFL);
    }

    /** What {@link #getLong} becomes in a twin. */
    static int getInt(IntArray control, int slot) {
        return control.get(slot);
    }

    /** Reports the int that lies {@link #COUNT} before an array's first element. */
    public static void readStamp(KernelContext context, IntArray control, IntArray array) {
        int thread = context.globalIdx;
        int stamp = array.get(-Math.max(control.get(COUNT), 1));
        control.set(RESULT, stamp);
        checkIn(control, thread, context.localGroupSizeX);
    }

    /** A kernel that does nothing else. */
    public static void seal(KernelContext context, IntArray control) {
        checkIn(control, context.globalIdx, context.localGroupSizeX);
    }
}
