package io.winnow.contract;

import io.winnow.ColumnType;
import java.util.Random;
import java.util.stream.LongStream;

/** Kinds of test data. */
enum Distribution {
    /** Any bits, with many ties and every troublesome value. */
    MIXED,
    UNIFORM,
    SORTED,
    REVERSED,
    EQUAL,
    FEW;

    long[] sample(ColumnType type, int length, Random random) {
        long[] edges = edges(type);
        long[] bits = new long[length];
        for (int i = 0; i < length; i++) {
            bits[i] = Bits.mask(type)
                    & switch (this) {
                        case MIXED -> random.nextBoolean() ? random.nextLong() : edges[random.nextInt(edges.length)];
                        case UNIFORM -> random.nextLong();
                        case SORTED -> i;
                        case REVERSED -> length - i;
                        case EQUAL -> i == 0 ? edges[random.nextInt(edges.length)] : bits[0];
                        case FEW -> edges[random.nextInt(4)];
                    };
        }
        return bits;
    }

    /** The limits of the integers and, as floats, both zeros, subnormals, infinities, and NaNs of both signs. */
    private static long[] edges(ColumnType type) {
        long sign = 1L << (Byte.SIZE * type.byteSize() - 1);
        long infinity = type.isFloating() ? Bits.ofFloating(type, Double.POSITIVE_INFINITY) : 5;
        long quiet = type.isFloating() ? Bits.ofFloating(type, Double.NaN) : 9;
        return LongStream.of(0, sign - 1, 1, infinity, infinity - 1, infinity + 1, quiet, quiet + 1)
                .flatMap(magnitude -> LongStream.of(magnitude, magnitude | sign))
                .toArray();
    }
}
