package io.winnow.internal.cpu.formula;

import io.winnow.ColumnType;
import io.winnow.internal.cpu.parallel.Simd;
import io.winnow.internal.keys.Conversions;
import io.winnow.internal.keys.KeyOrder;

/** Adds to a formula the loops that change the type of a block. Integers of under 32 bits are held as ints. */
sealed class CastLoops permits VectorCastLoops {
    final Blocks blocks;

    CastLoops(Blocks blocks) {
        this.blocks = blocks;
    }

    static CastLoops fastest(Blocks blocks) {
        return Simd.isUsed() ? VectorCastLoops.create(blocks) : new CastLoops(blocks);
    }

    /** Whether the processor turns vectors of bytes into those of wider types, and back. */
    boolean convertsVectors() {
        return false;
    }

    /** Turns a block of bytes or shorts of a type into ints. */
    int[] widen(Object block, ColumnType type) {
        if (block instanceof byte[] bytes) {
            return wrap(
                    blocks.add(
                            int[].class,
                            (out, count) -> {
                                for (int i = 0; i < count; i++) {
                                    out[i] = bytes[i];
                                }
                            },
                            bytes),
                    type);
        }
        short[] shorts = (short[]) block;
        return wrap(
                blocks.add(
                        int[].class,
                        (out, count) -> {
                            for (int i = 0; i < count; i++) {
                                out[i] = shorts[i];
                            }
                        },
                        shorts),
                type);
    }

    /** Returns a block that has the width of a type of under 32 bits, ready to be stored. */
    Object pack(int[] ints, ColumnType type) {
        return type.byteSize() == Byte.BYTES
                ? blocks.add(
                        byte[].class,
                        (out, count) -> {
                            for (int i = 0; i < count; i++) {
                                out[i] = (byte) ints[i];
                            }
                        },
                        ints)
                : blocks.add(
                        short[].class,
                        (out, count) -> {
                            for (int i = 0; i < count; i++) {
                                out[i] = (short) ints[i];
                            }
                        },
                        ints);
    }

    /** Keeps the low bits that a type has, and extends them by its sign. */
    int[] wrap(int[] ints, ColumnType type) {
        int spare = Integer.SIZE - Byte.SIZE * type.byteSize();
        int mask = -1 >>> spare;
        if (spare == 0) {
            return ints;
        } else if (type.isSigned()) {
            return blocks.add(
                    int[].class,
                    (out, count) -> {
                        for (int i = 0; i < count; i++) {
                            out[i] = ints[i] << spare >> spare;
                        }
                    },
                    ints);
        }
        return type == ColumnType.BOOLEAN
                ? blocks.add(
                        int[].class,
                        (out, count) -> {
                            for (int i = 0; i < count; i++) {
                                out[i] = Math.min(ints[i] & mask, 1);
                            }
                        },
                        ints)
                : blocks.add(
                        int[].class,
                        (out, count) -> {
                            for (int i = 0; i < count; i++) {
                                out[i] = ints[i] & mask;
                            }
                        },
                        ints);
    }

    long[] toLongs(int[] ints, boolean signed) {
        return signed
                ? blocks.add(
                        long[].class,
                        (out, count) -> {
                            for (int i = 0; i < count; i++) {
                                out[i] = ints[i];
                            }
                        },
                        ints)
                : blocks.add(
                        long[].class,
                        (out, count) -> {
                            for (int i = 0; i < count; i++) {
                                out[i] = Integer.toUnsignedLong(ints[i]);
                            }
                        },
                        ints);
    }

    /** Joins ints in pairs. The low ones must not be negative. */
    long[] pair(int[] highs, int[] lows) {
        return blocks.add(
                long[].class,
                (out, count) -> {
                    for (int i = 0; i < count; i++) {
                        out[i] = (long) highs[i] << Integer.SIZE | lows[i];
                    }
                },
                highs,
                lows);
    }

    int[] toInts(long[] longs) {
        return blocks.add(
                int[].class,
                (out, count) -> {
                    for (int i = 0; i < count; i++) {
                        out[i] = (int) longs[i];
                    }
                },
                longs);
    }

    int[] toInts(float[] floats) {
        return blocks.add(
                int[].class,
                (out, count) -> {
                    for (int i = 0; i < count; i++) {
                        out[i] = (int) floats[i];
                    }
                },
                floats);
    }

    double[] toDoubles(int[] ints) {
        return blocks.add(
                double[].class,
                (out, count) -> {
                    for (int i = 0; i < count; i++) {
                        out[i] = ints[i];
                    }
                },
                ints);
    }

    double[] toDoubles(float[] floats) {
        return blocks.add(
                double[].class,
                (out, count) -> {
                    for (int i = 0; i < count; i++) {
                        out[i] = floats[i];
                    }
                },
                floats);
    }

    float[] toFloats(int[] ints) {
        return blocks.add(
                float[].class,
                (out, count) -> {
                    for (int i = 0; i < count; i++) {
                        out[i] = (float) ints[i];
                    }
                },
                ints);
    }

    float[] toFloats(double[] doubles) {
        return blocks.add(
                float[].class,
                (out, count) -> {
                    for (int i = 0; i < count; i++) {
                        out[i] = (float) doubles[i];
                    }
                },
                doubles);
    }

    double[] toDoubles(long[] longs, boolean signed) {
        return signed
                ? blocks.add(
                        double[].class,
                        (out, count) -> {
                            for (int i = 0; i < count; i++) {
                                out[i] = (double) longs[i];
                            }
                        },
                        longs)
                : blocks.add(
                        double[].class,
                        (out, count) -> {
                            for (int i = 0; i < count; i++) {
                                out[i] = Conversions.toDouble(longs[i], KeyOrder.UNSIGNED);
                            }
                        },
                        longs);
    }

    long[] toLongs(double[] doubles, boolean signed) {
        return signed
                ? blocks.add(
                        long[].class,
                        (out, count) -> {
                            for (int i = 0; i < count; i++) {
                                out[i] = (long) doubles[i];
                            }
                        },
                        doubles)
                : blocks.add(
                        long[].class,
                        (out, count) -> {
                            for (int i = 0; i < count; i++) {
                                out[i] = Conversions.toInteger(
                                        Double.doubleToRawLongBits(doubles[i]), KeyOrder.UNSIGNED);
                            }
                        },
                        doubles);
    }
}
