package io.winnow.tornado.kernels;

import io.winnow.spi.Network;

/**
 * A loop that the build unrolls, as it does the networks of {@link LongRegisters}. TornadoVM unrolls only small loops
 * without branches, and its PTX driver keeps every private array in memory. So the build also turns each private array
 * of the calling class into scalars, which works if it is only ever indexed by the body's bare parameter.
 */
final class Unroll {

    interface Body {
        void run(int k);
    }

    private Unroll() {}

    /** Runs the body for each {@code k} below a count that is compiled in, and at most {@link Network#REGISTERS}. */
    static void times(int count, Body body) {
        for (int k = 0; k < count; k++) {
            body.run(k);
        }
    }
}
