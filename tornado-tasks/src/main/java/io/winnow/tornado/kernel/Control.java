package io.winnow.tornado.kernel;

import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

/**
 * The control array: a few ints that go to the device before each pass and come back after it. TornadoVM compiles a
 * scalar argument into the kernel, so whatever differs between runs, such as a length, travels in a slot of this array.
 * {@link Slot} and an enum in each family name the slots.
 */
public final class Control {
    /** The size of every work-group, unless a kernel says otherwise. */
    public static final int THREADS = 256;

    /** The length of the array. The generator refuses more slots than it holds. */
    public static final int SLOTS = 280;

    private Control() {}

    /** Every loop calls this from each iteration. */
    public static void checkIn(IntArray control, int id) {
        checkIn(control, id, 1);
    }

    /** Every cooperative kernel calls this from each thread. TornadoVM shrinks a group that a device cannot hold. */
    public static void checkIn(IntArray control, int thread, int groupSize) {
        if (thread == 0) {
            control.set(Slots.RAN, control.get(Slots.RAN) + groupSize);
        }
    }

    /** Zero, but not to the compiler, which holds any index in a register from its first use to its last. */
    public static int opaqueZero(IntArray control) {
        return control.get(Slots.ZERO);
    }

    /** A value that takes two slots, low half first. */
    public static long getLong(IntArray control, int slot) {
        return ((long) control.get(slot + 1) << Integer.SIZE) | (control.get(slot) & 0xFFFF_FFFFL);
    }

    public static void setLong(IntArray control, int slot, long value) {
        control.set(slot, (int) value);
        control.set(slot + 1, (int) (value >> Integer.SIZE));
    }

    /** What {@link #getLong} becomes in a twin. */
    public static int getInt(IntArray control, int slot) {
        return control.get(slot);
    }

    /** Reports the int that lies {@link Slot#COUNT} before an array's first element. */
    public static void readStamp(KernelContext context, IntArray control, IntArray array) {
        int thread = context.globalIdx;
        int stamp = array.get(-Math.max(control.get(Slots.COUNT), 1));
        control.set(Slots.RESULT, stamp);
        checkIn(control, thread, context.localGroupSizeX);
    }

    /**
     * One work-group, which runs between two parts that share an array. Each has a section of {@link #SLOTS}, and this exchanges the first section, which is the one that
     * kernels use, with that of the next part.
     *
     * <pre>
     * sections       a b c      while part a runs
     *                b a c      while b runs
     *                c a b      while c runs, and at the end
     * </pre>
     */
    public static void startNextPart(KernelContext context, IntArray control) {
        int next = (control.get(Slots.PART) + 1) * SLOTS;
        context.localBarrier(); // Every thread has read the number, which is about to change.
        for (int slot = context.localIdx; slot < SLOTS; slot += THREADS) {
            int finished = control.get(slot);
            control.set(slot, control.get(next + slot));
            control.set(next + slot, finished);
        }
    }

    /** A kernel that does nothing else. */
    public static void seal(KernelContext context, IntArray control) {
        checkIn(control, context.globalIdx, context.localGroupSizeX);
    }
}
