package io.winnow.tornado;

import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/** Keys on the device, and the positions that move with them. Either may be {@link Workshop#unused}. */
record Pairs(TornadoNativeArray keys, TornadoNativeArray positions) {

    static Pairs scratch(Workshop shop, int capacity, int width, boolean indexed) {
        return new Pairs(
                shop.scratch(capacity, width),
                indexed ? shop.scratch(capacity, Integer.BYTES) : shop.unused(Integer.BYTES));
    }
}
