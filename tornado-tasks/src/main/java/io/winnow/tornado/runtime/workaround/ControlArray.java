package io.winnow.tornado.runtime.workaround;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import io.winnow.BackendException;
import io.winnow.internal.memory.Elements;
import io.winnow.internal.memory.HostBuffer;
import io.winnow.tornado.kernel.Control;
import java.lang.foreign.Arena;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.TornadoExecutionResult;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/**
 * The slots of {@link Control} on the host and the device.
 *
 * @param array kernels declare an {@code IntArray}. When a graph fails TornadoVM runs its tasks as plain Java instead, and
 *     with this type the first of them throws before it can write to the caller's memory.
 */
public record ControlArray(FloatArray array) {
    /** An array with so many sections, each of which has all the slots. */
    public static ControlArray allocate(Arena arena, int sections) {
        HostBuffer memory = new HostBuffer(arena, (long) sections * Control.SLOTS * Integer.BYTES);
        return new ControlArray(FloatArray.fromSegmentShallow(memory.withHeader(TornadoNativeArray.ARRAY_HEADER)));
    }

    public void write(int[] slots, int first, int section) {
        Elements.write(slots, first, array.getSegment(), JAVA_INT, section * Control.SLOTS, Control.SLOTS);
    }

    public void read(int[] slots, int first, int section) {
        Elements.read(array.getSegment(), JAVA_INT, section * Control.SLOTS, slots, first, Control.SLOTS);
    }

    /** Executes a plan whose tasks have a control array, on which they throw if TornadoVM runs them as Java. */
    public static TornadoExecutionResult execute(TornadoExecutionPlan plan) {
        try {
            return plan.execute();
        } catch (ClassCastException e) {
            throw new BackendException("TornadoVM gave up on the device; -Dtornado.recover.bailout=false shows why", e);
        }
    }
}
