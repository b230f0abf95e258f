package io.winnow.internal.cpu.parallel;

import jdk.incubator.vector.VectorShape;

/** What the processor's vectors hold. */
final class VectorWidth {
    private VectorWidth() {}

    /** Where the JIT has no vector instructions, the API offers vectors of 64 bits and emulates them slowly. The vector loops may rely on having two lanes. */
    static boolean holdsTwoLongs() {
        return VectorShape.preferredShape().vectorBitSize() >= 2 * Long.SIZE;
    }
}
