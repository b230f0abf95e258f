package io.winnow.benchmarks;

import static io.winnow.ColumnType.BOOLEAN;
import static io.winnow.ColumnType.FLOAT32;
import static io.winnow.ColumnType.FLOAT64;
import static io.winnow.ColumnType.INT32;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.foreign.ValueLayout.JAVA_SHORT;

import io.winnow.ColumnType;
import io.winnow.Shape;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.function.IntToLongFunction;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A column of input. Each element is a function of its position, so every JVM makes the same one, on all cores.
 *
 * @param name tells it from every other
 * @param bits the raw bits of each element
 * @param nullable whether a tenth of the elements are null
 */
record Data(String name, ColumnType type, Shape shape, IntToLongFunction bits, boolean nullable) {

    Data(String name, ColumnType type, Shape shape, IntToLongFunction bits) {
        this(name, type, shape, bits, false);
    }

    /** How keys are spread over [-1, 1), or over the range of an integer type. */
    enum Spread {
        UNIFORM,
        SORTED,
        REVERSED,
        EQUAL,
        FEW_DISTINCT;

        private double fraction(int position, int length, int seed) {
            return switch (this) {
                case UNIFORM -> uniform(position, seed);
                case SORTED -> (double) position / length;
                case REVERSED -> (length - 1.0 - position) / length;
                case EQUAL -> 0.3;
                case FEW_DISTINCT -> uniform((int) (16 * uniform(position, seed)), seed);
            };
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', ' ');
        }
    }

    static Data keys(ColumnType type, int length) {
        return keys(type, length, Spread.UNIFORM);
    }

    static Data keys(ColumnType type, int length, Spread spread) {
        return keys(type, length, spread, 0);
    }

    static Data keys(ColumnType type, int length, Spread spread, int seed) {
        return new Data("%s-%d-%s-%d".formatted(type, length, spread.name(), seed), type, Shape.of(length), i -> {
            double key = 2 * spread.fraction(i, length, seed) - 1;
            return switch (type) {
                case FLOAT64 -> Double.doubleToRawLongBits(key);
                case FLOAT32 -> Float.floatToRawIntBits(Math.min((float) key, Math.nextDown(1f)));
                default ->
                    (long) Math.floor(Math.scalb(type.isSigned() ? key : key + 1, Byte.SIZE * type.byteSize() - 1));
            };
        });
    }

    /** Uniform in [0, bound). */
    static Data below(int bound, int length, int seed) {
        return new Data("INT32-%d-below-%d-%d".formatted(length, bound, seed), INT32, Shape.of(length), i ->
                (long) (bound * uniform(i, seed)));
    }

    /** All 64 bits of each are random. */
    static Data longs(int length) {
        return new Data("INT64-" + length, ColumnType.INT64, Shape.of(length), i -> new SplittableRandom(i).nextLong());
    }

    /** Other data, whose bits are a function of these. */
    Data map(String label, ColumnType to, Shape reshaped, LongUnaryOperator function) {
        return new Data(
                "%s-%s-of-%s".formatted(to, label, name), to, reshaped, i -> function.applyAsLong(bits.applyAsLong(i)));
    }

    Data withNulls() {
        return new Data(name + "-nulls", type, shape, bits, true);
    }

    boolean isNull(int position) {
        return nullable && uniform(position, 9) < 0.1;
    }

    static Data image(int rows, int columns) {
        Data keys = keys(FLOAT32, rows * columns);
        return new Data(keys.name, FLOAT32, Shape.of(rows, columns), keys.bits);
    }

    /** Each element is its position times a factor. */
    static Data multiples(int length, int factor) {
        return new Data("multiples-" + length + "-" + factor, INT32, Shape.of(length), i -> (long) i * factor);
    }

    /** A float key, two more floats, four ints of which the first is the row's position, and a flag. */
    static List<Data> structs(int rows) {
        return Stream.of(
                        IntStream.range(0, 3).mapToObj(seed -> keys(FLOAT32, rows, Spread.UNIFORM, seed)),
                        IntStream.of(1, 3, 5, 7).mapToObj(factor -> multiples(rows, factor)),
                        Stream.of(new Data("flags-" + rows, BOOLEAN, Shape.of(rows), i -> uniform(i, 3) < 0.5 ? 1 : 0)))
                .flatMap(columns -> columns)
                .toList();
    }

    /** Offsets of segments whose lengths are min(10^6, floor(u^(-1/0.9))). The last is cut to fit. */
    static Data powerLawOffsets(int length) {
        IntStream.Builder builder = IntStream.builder();
        for (int segment = 0, start = 0; start < length; segment++) {
            builder.add(start);
            start += (int) Math.min(1e6, Math.pow(1 - uniform(segment, 4), -1 / 0.9));
        }
        int[] offsets = builder.add(length).build().toArray();
        return new Data("power-law-" + length, INT32, Shape.of(offsets.length), i -> offsets[i]);
    }

    private static double uniform(int position, int seed) {
        return new SplittableRandom(((long) seed << Integer.SIZE) + position).nextDouble();
    }

    int length() {
        return shape.length();
    }

    long byteSize() {
        return (long) length() * type.byteSize();
    }

    /** The start of this column, in another shape. */
    Data first(Shape part) {
        return new Data(name + "-" + part.length(), type, part, bits, nullable);
    }

    void writeTo(MemorySegment memory) {
        Parts.run(length(), Runtime.getRuntime().availableProcessors(), (from, to) -> {
            for (int i = from; i < to; i++) {
                switch (type.byteSize()) {
                    case Byte.BYTES -> memory.set(JAVA_BYTE, i, (byte) bits.applyAsLong(i));
                    case Short.BYTES -> memory.setAtIndex(JAVA_SHORT, i, (short) bits.applyAsLong(i));
                    case Integer.BYTES -> memory.setAtIndex(JAVA_INT, i, (int) bits.applyAsLong(i));
                    default -> memory.setAtIndex(JAVA_LONG, i, bits.applyAsLong(i));
                }
            }
        });
    }

    /** In a new Java array of its type, or of bytes for flags. */
    MemorySegment onHeap() {
        MemorySegment memory = switch (type) {
            case FLOAT32 -> MemorySegment.ofArray(new float[length()]);
            case FLOAT64 -> MemorySegment.ofArray(new double[length()]);
            case INT32 -> MemorySegment.ofArray(new int[length()]);
            default -> MemorySegment.ofArray(new byte[length()]);
        };
        writeTo(memory);
        return memory;
    }

    <A> A toArray(Class<A> arrayType) {
        return arrayType.cast(onHeap().heapBase().orElseThrow());
    }
}
