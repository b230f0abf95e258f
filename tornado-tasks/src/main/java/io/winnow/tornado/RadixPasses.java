package io.winnow.tornado;

import io.winnow.spi.KeyOrder;
import io.winnow.tornado.kernels.Control;
import io.winnow.tornado.kernels.GroupScan;
import io.winnow.tornado.kernels.LongRadix;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/** An LSD radix sort of a whole column: one pass for each byte of the keys. */
final class RadixPasses {
    static final Kernel SCAN_ROWS = Kernel.of(GroupScan::scanRows).inGroups(Control.THREADS, 1);

    /**
     * Keys to sort.
     *
     * @param bits how many of their low bits tell them apart
     * @param signed whether the highest of those bits, once encoded, is a sign
     */
    record Keys(TornadoNativeArray array, int capacity, int order, int bits, boolean signed) {

        /** Positions in a column of up to {@code bound} elements. */
        static Keys positions(TornadoNativeArray array, int capacity, int bound) {
            return new Keys(array, capacity, KeyOrder.PLAIN, Integer.SIZE - Integer.numberOfLeadingZeros(bound), false);
        }
    }

    private final Keys keys;
    private final boolean indexed;
    private final boolean carries;
    private final int tile;
    private final List<Pass> passes = new ArrayList<>();

    static RadixPasses sort(Workshop shop, Keys keys, TornadoNativeArray out) {
        return new RadixPasses(shop, keys, false, null, out);
    }

    /** Puts {@code positions} in the stable order of the keys. If there are none, each key has its own position. */
    static RadixPasses argsort(
            Workshop shop, Keys keys, @Nullable TornadoNativeArray positions, TornadoNativeArray out) {
        return new RadixPasses(shop, keys, true, positions, out);
    }

    private RadixPasses(
            Workshop shop, Keys keys, boolean indexed, @Nullable TornadoNativeArray positions, TornadoNativeArray out) {
        this.keys = keys;
        this.indexed = indexed;
        this.carries = positions != null;
        int width = keys.array.getElementSize();
        KeyKernels kernels = KeyKernels.ofWidth(width);
        tile = kernels.scatterTile().itemsPerGroup();
        int count = Math.max(1, Math.ceilDiv(keys.bits, Byte.SIZE));
        TornadoNativeArray counts = shop.scratch(LongRadix.DIGITS * (tiles(keys.capacity) + 1), Integer.BYTES);

        // Only the first and last passes touch the caller's arrays, so all those between are two graphs, taken in turn.
        TornadoNativeArray noKeys = shop.unused(width);
        TornadoNativeArray none = shop.unused(Integer.BYTES);
        List<TornadoNativeArray> spareKeys = new ArrayList<>();
        List<TornadoNativeArray> sparePositions = new ArrayList<>();
        while (spareKeys.size() < Math.min(count - 1, 2)) {
            spareKeys.add(shop.scratch(keys.capacity, width));
            sparePositions.add(indexed ? shop.scratch(keys.capacity, Integer.BYTES) : none);
        }
        TornadoNativeArray keysIn = keys.array;
        TornadoNativeArray positionsIn = Objects.requireNonNullElse(positions, none);
        for (int p = 0; p < count; p++) {
            boolean last = p == count - 1;
            TornadoNativeArray keysOut = !last ? spareKeys.get(p % 2) : indexed ? noKeys : out;
            TornadoNativeArray positionsOut = !last ? sparePositions.get(p % 2) : indexed ? out : none;
            passes.add(shop.pass(
                    kernels.countDigits().on(keysIn, counts),
                    SCAN_ROWS.on(counts),
                    kernels.scatterTile().on(counts, keysIn, positionsIn, keysOut, positionsOut)));
            keysIn = keysOut;
            positionsIn = positionsOut;
        }
    }

    private int tiles(int length) {
        return Math.max(1, Math.ceilDiv(length, tile));
    }

    int count() {
        return passes.size();
    }

    void run(int length) {
        for (int p = 0; p < passes.size(); p++) {
            boolean first = p == 0;
            boolean last = p == passes.size() - 1;
            passes.get(p)
                    .set(Control.LENGTH, length)
                    .set(Control.COUNT, tiles(length))
                    .set(Control.ORDER, first ? keys.order : KeyOrder.PLAIN)
                    .set(LongRadix.OUT_ORDER, last && !indexed ? keys.order : KeyOrder.PLAIN)
                    .set(LongRadix.SHIFT, p * Byte.SIZE)
                    .set(LongRadix.SIGN, last && keys.signed ? LongRadix.DIGITS / 2 : 0)
                    .set(LongRadix.KEYS_TO_WRITE, last && indexed ? 0 : length)
                    .set(LongRadix.POSITIONS_TO_READ, (first ? carries : indexed) ? length : 0)
                    .set(LongRadix.POSITIONS_TO_WRITE, indexed ? length : 0)
                    .run(length, LongRadix.DIGITS, length);
        }
    }
}
