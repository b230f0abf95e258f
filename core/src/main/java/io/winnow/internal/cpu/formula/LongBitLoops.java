package io.winnow.internal.cpu.formula;

import io.winnow.Operator;
import io.winnow.internal.cpu.parallel.Simd;
import io.winnow.internal.keys.KeyOrder;
import io.winnow.internal.keys.LongBits;
import io.winnow.internal.keys.LongKeys;
import io.winnow.internal.keys.Operators;
import io.winnow.internal.keys.Twins;
import io.winnow.internal.step.Term;

/**
 * Adds to a formula the loops that work on the bits of its elements. They use masks, which have all bits set or none, in place
 * of conditions, and each does little: the JIT makes no vector code of a loop that branches or is long.
 */
@Twins(int.class)
sealed class LongBitLoops permits VectorLongBitLoops {
    /** Shifting right by this turns the sign bit into a mask. */
    private static final int SIGN = Long.SIZE - 1;

    final Blocks blocks;

    LongBitLoops(Blocks blocks) {
        this.blocks = blocks;
    }

    static LongBitLoops fastest(Blocks blocks) {
        return Simd.isUsed() ? VectorLongBitLoops.create(blocks) : new LongBitLoops(blocks);
    }

    /** Any operator but arithmetic on floats. */
    long[] combine(long[] a, Operator operator, long[] b, int order) {
        return switch (Operators.kindOf(operator)) {
            case ARITHMETIC ->
                operator == Operator.DIVIDED_BY ? divide(a, b, order) : LongArithmetic.apply(blocks, a, operator, b);
            case REMAINDER ->
                blocks.add(
                        long[].class,
                        (out, count) -> {
                            for (int i = 0; i < count; i++) {
                                out[i] = LongBits.remainder(a[i], b[i]);
                            }
                        },
                        a,
                        b);
            case PICK -> extreme(a, operator, b, order);
            case LOGIC -> logic(a, operator, b);
            case SHIFT -> shift(a, operator, b, order);
            case COMPARISON -> compare(a, operator, b, order);
        };
    }

    private long[] logic(long[] a, Operator operator, long[] b) {
        return switch (operator) {
            case AND ->
                blocks.add(
                        long[].class,
                        (out, count) -> {
                            for (int i = 0; i < count; i++) {
                                out[i] = a[i] & b[i];
                            }
                        },
                        a,
                        b);
            case OR ->
                blocks.add(
                        long[].class,
                        (out, count) -> {
                            for (int i = 0; i < count; i++) {
                                out[i] = a[i] | b[i];
                            }
                        },
                        a,
                        b);
            default ->
                blocks.add(
                        long[].class,
                        (out, count) -> {
                            for (int i = 0; i < count; i++) {
                                out[i] = a[i] ^ b[i];
                            }
                        },
                        a,
                        b);
        };
    }

    long[] shift(long[] a, Operator operator, long[] b, int order) {
        return operator == Operator.SHIFT_LEFT
                ? blocks.add(
                        long[].class,
                        (out, count) -> {
                            for (int i = 0; i < count; i++) {
                                out[i] = LongBits.shiftLeft(a[i], b[i]);
                            }
                        },
                        a,
                        b)
                : blocks.add(
                        long[].class,
                        (out, count) -> {
                            for (int i = 0; i < count; i++) {
                                out[i] = LongBits.shiftRight(a[i], b[i], order);
                            }
                        },
                        a,
                        b);
    }

    /** The least or the greatest of each pair. */
    long[] extreme(long[] a, Operator operator, long[] b, int order) {
        long[] x = encode(a, order);
        long[] y = encode(b, order);
        return decode(
                operator == Operator.MIN
                        ? blocks.add(
                                long[].class,
                                (out, count) -> {
                                    for (int i = 0; i < count; i++) {
                                        out[i] = Math.min(x[i], y[i]);
                                    }
                                },
                                x,
                                y)
                        : blocks.add(
                                long[].class,
                                (out, count) -> {
                                    for (int i = 0; i < count; i++) {
                                        out[i] = Math.max(x[i], y[i]);
                                    }
                                },
                                x,
                                y),
                order);
    }

    private long[] divide(long[] a, long[] b, int order) {
        return order == KeyOrder.UNSIGNED
                ? blocks.add(
                        long[].class,
                        (out, count) -> {
                            for (int i = 0; i < count; i++) {
                                out[i] = b[i] == 0 ? 0 : Long.divideUnsigned(a[i], b[i]);
                            }
                        },
                        a,
                        b)
                : blocks.add(
                        long[].class,
                        (out, count) -> {
                            for (int i = 0; i < count; i++) {
                                out[i] = b[i] == 0 ? 0 : a[i] / b[i];
                            }
                        },
                        a,
                        b);
    }

    /** Gives 1 where a comparison holds, and otherwise 0. */
    private long[] compare(long[] a, Operator operator, long[] b, int order) {
        if (order != KeyOrder.FLOATING) {
            return compareSigned(encode(a, order), operator, encode(b, order));
        } else if (operator == Operator.NOT_EQUAL) {
            return not(compare(a, Operator.EQUAL, b, order));
        }
        long[] holds = compareSigned(signedMagnitude(a), operator, signedMagnitude(b));
        return blocks.add(
                long[].class,
                (out, count) -> {
                    for (int i = 0; i < count; i++) {
                        out[i] = holds[i] & ~(nanMask(a[i]) | nanMask(b[i]));
                    }
                },
                holds,
                a,
                b);
    }

    private long[] compareSigned(long[] a, Operator operator, long[] b) {
        return switch (operator) {
            case LESS ->
                blocks.add(
                        long[].class,
                        (out, count) -> {
                            for (int i = 0; i < count; i++) {
                                out[i] = isNotZero(Math.min(a[i], b[i]) ^ b[i]);
                            }
                        },
                        a,
                        b);
            case NOT_EQUAL ->
                blocks.add(
                        long[].class,
                        (out, count) -> {
                            for (int i = 0; i < count; i++) {
                                out[i] = isNotZero(a[i] ^ b[i]);
                            }
                        },
                        a,
                        b);
            case GREATER -> compareSigned(b, Operator.LESS, a);
            case AT_LEAST -> not(compareSigned(a, Operator.LESS, b));
            case AT_MOST -> not(compareSigned(b, Operator.LESS, a));
            case EQUAL -> not(compareSigned(a, Operator.NOT_EQUAL, b));
            default -> throw new IllegalArgumentException(operator + " is no comparison");
        };
    }

    /** Integers that compare as the floats do, with both zeros equal. */
    private long[] signedMagnitude(long[] bits) {
        return blocks.add(
                long[].class,
                (out, count) -> {
                    for (int i = 0; i < count; i++) {
                        long negative = bits[i] >> SIGN;
                        out[i] = ((bits[i] & Long.MAX_VALUE) ^ negative) - negative;
                    }
                },
                bits);
    }

    private long[] not(long[] flags) {
        return blocks.add(
                long[].class,
                (out, count) -> {
                    for (int i = 0; i < count; i++) {
                        out[i] = flags[i] ^ 1;
                    }
                },
                flags);
    }

    /** Each flag is 1 or 0. */
    long[] choose(long[] flags, long[] ifTrue, long[] ifFalse) {
        return blocks.add(
                long[].class,
                (out, count) -> {
                    for (int i = 0; i < count; i++) {
                        out[i] = select(-flags[i], ifTrue[i], ifFalse[i]);
                    }
                },
                flags,
                ifTrue,
                ifFalse);
    }

    long[] recode(long[] bits, Term.Recode.Coding coding, int order) {
        return switch (coding) {
            case ENCODE -> encode(bits, order);
            case DECODE -> decode(bits, order);
            case CANONICAL -> canonical(bits);
        };
    }

    private long[] canonical(long[] bits) {
        return blocks.add(
                long[].class,
                (out, count) -> {
                    for (int i = 0; i < count; i++) {
                        out[i] = select(nanMask(bits[i]), LongKeys.NAN, bits[i]);
                    }
                },
                bits);
    }

    /** As {@link LongKeys#encode}. */
    long[] encode(long[] bits, int order) {
        if ((order & KeyOrder.FLOATING) == 0) {
            return flip(bits, order);
        }
        long[] numbers = blocks.add(
                long[].class,
                (out, count) -> {
                    for (int i = 0; i < count; i++) {
                        out[i] = (bits[i] ^ (bits[i] >> SIGN >>> 1)) - LongKeys.NANS;
                    }
                },
                bits);
        long ceiling = LongKeys.ceiling(order);
        return flip(
                blocks.add(
                        long[].class,
                        (out, count) -> {
                            for (int i = 0; i < count; i++) {
                                long negativeNan = nanMask(bits[i]) & (bits[i] >> SIGN);
                                out[i] = Math.min(select(negativeNan, bits[i] & Long.MAX_VALUE, numbers[i]), ceiling);
                            }
                        },
                        bits,
                        numbers),
                order);
    }

    /** As {@link LongKeys#decode}. */
    private long[] decode(long[] keys, int order) {
        long[] ascending = flip(keys, order);
        if ((order & KeyOrder.FLOATING) == 0) {
            return ascending;
        }
        return blocks.add(
                long[].class,
                (out, count) -> {
                    for (int i = 0; i < count; i++) {
                        long shifted = ascending[i] + LongKeys.NANS;
                        // Only the keys of negative NaNs overflow.
                        long negativeNan = (shifted & ~ascending[i]) >> SIGN;
                        out[i] = select(negativeNan, ascending[i] ^ Long.MIN_VALUE, shifted ^ (shifted >> SIGN >>> 1));
                    }
                },
                ascending);
    }

    private long[] flip(long[] bits, int order) {
        long flip = LongKeys.flip(order);
        return flip == 0
                ? bits
                : blocks.add(
                        long[].class,
                        (out, count) -> {
                            for (int i = 0; i < count; i++) {
                                out[i] = bits[i] ^ flip;
                            }
                        },
                        bits);
    }

    private static long isNotZero(long value) {
        return (value | -value) >>> SIGN;
    }

    private static long nanMask(long bits) {
        return (LongKeys.INFINITY - (bits & Long.MAX_VALUE)) >> SIGN;
    }

    private static long select(long mask, long ifSet, long ifClear) {
        return ifClear ^ ((ifSet ^ ifClear) & mask);
    }
}
