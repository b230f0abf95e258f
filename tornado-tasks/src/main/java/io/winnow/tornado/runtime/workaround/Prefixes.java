package io.winnow.tornado.runtime.workaround;

import io.winnow.internal.step.Buffer;
import io.winnow.tornado.launch.NativeArrays;
import io.winnow.tornado.launch.Pass;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/**
 * TornadoVM uploads only whole arrays. So a short input goes as another array, which is a prefix of the same memory whose
 * length is a power of two.
 */
public final class Prefixes {
    /**
     * A prefix starts so many bytes into its array's header, and its first elements lie in its own. At the array's own
     * address, the cuda driver would unpin the array and pin just the prefix, and later copies of the whole would fail.
     */
    public static final int SHIFT = Long.BYTES;

    /** Less than this takes no less time. */
    private static final int LEAST_BYTES = 4096;

    private final NavigableMap<Integer, Pass> passes = new TreeMap<>();
    private final int capacity;
    private long bytes;

    /**
     * The prefixes take up to {@code spareBytes} on the device.
     *
     * @param upload makes the pass that uploads a prefix and puts its elements in their place
     */
    public Prefixes(
            TornadoNativeArray array, Buffer input, long spareBytes, Function<TornadoNativeArray, Pass> upload) {
        capacity = input.capacity().length();
        int width = input.width();
        for (int length = LEAST_BYTES / width; length > 0 && length < capacity; length *= 2) {
            long size = TornadoNativeArray.ARRAY_HEADER + (long) length * width - SHIFT;
            if (bytes + size > spareBytes) {
                break;
            }
            bytes += size;
            passes.put(
                    length,
                    upload.apply(NativeArrays.view(array.getSegmentWithHeader().asSlice(SHIFT, size), width)));
        }
    }

    public long bytes() {
        return bytes;
    }

    /** The length and the pass of the shortest prefix that holds so many elements, unless the whole array should go. */
    public Map.@Nullable Entry<Integer, Pass> holding(int length) {
        return length < Math.ceilDiv(capacity, 2) ? passes.ceilingEntry(length) : null;
    }
}
