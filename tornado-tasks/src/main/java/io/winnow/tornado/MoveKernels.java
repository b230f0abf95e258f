package io.winnow.tornado;

/** The kernels that move elements of one width. */
record MoveKernels(
        Kernel gather,
        Kernel gatherRows,
        Kernel choose,
        Kernel copyStrided,
        Kernel scatterLast,
        Kernel pad,
        Kernel mark,
        Kernel takeMarked) {

    static MoveKernels ofWidth(int width) {
        return switch (width) {
            case Byte.BYTES -> ByteMoveKernels.ALL;
            case Short.BYTES -> ShortMoveKernels.ALL;
            case Integer.BYTES -> IntMoveKernels.ALL;
            default -> LongMoveKernels.ALL;
        };
    }
}
