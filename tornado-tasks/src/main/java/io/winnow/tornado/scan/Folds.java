package io.winnow.tornado.scan;

import io.winnow.Reduction;

/** The reductions, as the numbers that a kernel has compiled in. {@link LongFolds} and {@link DoubleFolds} carry them out. */
public final class Folds {
    public static final int SUM = 0;
    public static final int PRODUCT = 1;
    public static final int MIN = 2;
    public static final int MAX = 3;

    private Folds() {}

    public static int of(Reduction reduction) {
        return switch (reduction) {
            case SUM -> SUM;
            case PRODUCT -> PRODUCT;
            case MIN -> MIN;
            case MAX -> MAX;
        };
    }
}
