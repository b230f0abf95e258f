package io.winnow.tornado;

import io.winnow.spi.Buffer;
import io.winnow.tornado.kernels.LongMoves;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/**
 * Copies an input to the device, and never more than twice what is in use. TornadoVM uploads only whole arrays. So a
 * short input goes as a prefix of its memory whose length is a power of two, and a kernel then puts it in place.
 */
final class Upload {
    /** Less than this takes no less time. */
    private static final int LEAST_BYTES = 4096;

    private final Pass whole;
    private final int capacity;
    private final NavigableMap<Integer, Pass> prefixes = new TreeMap<>();

    Upload(Plan plan, TornadoNativeArray array, Buffer input) {
        whole = plan.upload(array);
        capacity = input.capacity().length();
        Kernel copy = MoveKernels.ofWidth(input.width()).copyStrided();
        // The shortest comes first, since the first is run to compile the kernel.
        for (int length = LEAST_BYTES / input.width(); length > 0 && length < capacity; length *= 2) {
            TornadoNativeArray prefix = Plan.prefix(array, length);
            prefixes.put(length, plan.upload(prefix, copy.on(prefix, array)));
        }
    }

    /** Returns how many elements it copied. */
    int run(int length) {
        Map.Entry<Integer, Pass> prefix = prefixes.ceilingEntry(length);
        if (prefix == null || length >= Math.ceilDiv(capacity, 2)) {
            whole.run();
            return capacity;
        }
        prefix.getValue().set(LongMoves.STRIDE, 1).runOver(prefix.getKey());
        return prefix.getKey();
    }
}
