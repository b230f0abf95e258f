package io.winnow.internal.cpu.formula;

import io.winnow.internal.memory.Elements;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;

/** The arrays and loops of a {@link Formula} that is being built. */
final class Blocks {
    /** A loop that writes the first {@code count} elements of a block. */
    interface Filler<A> {
        void fill(A out, int count);
    }

    /** Which element of a column is loaded at each position. */
    enum Reach {
        OWN,
        PREVIOUS,
        SINGLE
    }

    /** A block has room for one more vector of up to so many lanes, so a vector loop may run past its last element. */
    private static final int LONGEST_VECTOR = 256;

    private final int length;
    private final List<Formula.Loop> once = new ArrayList<>();
    private final List<Formula.Loop> loops = new ArrayList<>();

    /** The blocks whose contents change with the position. */
    private final Set<Object> varying = Collections.newSetFromMap(new IdentityHashMap<>());

    Blocks(int length) {
        this.length = length;
    }

    /**
     * Adds a loop that makes a new block. The operands must be all the blocks that it reads, since a loop is run only once if none
     * of them changes with the position.
     */
    <A> A add(Class<A> type, Filler<A> filler, Object... operands) {
        A out = allocate(type);
        boolean varies = Arrays.stream(operands).anyMatch(varying::contains);
        if (varies) {
            varying.add(out);
        }
        (varies ? loops : once).add((_, count) -> filler.fill(out, count));
        return out;
    }

    /** A block that the formula's caller fills. */
    <A> A given(Class<A> type) {
        A block = allocate(type);
        varying.add(block);
        return block;
    }

    <A> A zeros(Class<A> type) {
        return allocate(type);
    }

    /** A block of a column's elements as they are stored. */
    <A> A load(MemorySegment column, Reach reach, Class<A> type) {
        A out = allocate(type);
        ValueLayout layout = layoutOf(out);
        if (reach == Reach.SINGLE) {
            once.add((_, count) -> {
                Elements.read(column, layout, 0, out, 0, 1);
                repeatStart(out, 1, count);
            });
        } else if (reach == Reach.OWN) {
            varying.add(out);
            loops.add((from, count) -> Elements.read(column, layout, from, out, 0, count));
        } else {
            varying.add(out);
            loops.add((from, count) -> {
                // The first element has none before it, and stands in for that itself.
                int missing = from == 0 ? 1 : 0;
                Elements.read(column, layout, 0, out, 0, missing);
                Elements.read(column, layout, from + missing - 1, out, missing, count - missing);
            });
        }
        return out;
    }

    /** A block in which position {@code i} has a column's element {@code i % period} if it {@code cycles}, and otherwise {@code i / period}. */
    <A> A repeat(MemorySegment column, boolean cycles, IntSupplier periods, Class<A> type) {
        A out = given(type);
        A values = cycles ? out : allocate(type);
        ValueLayout layout = layoutOf(out);
        loops.add((from, count) -> {
            int period = periods.getAsInt();
            int phase = from % period;
            if (cycles) {
                int first = Math.min(period - phase, count);
                Elements.read(column, layout, phase, out, 0, first);
                Elements.read(column, layout, 0, out, first, Math.min(phase, count - first));
                repeatStart(out, period, count);
            } else {
                Elements.read(column, layout, from / period, values, 0, (phase + count - 1) / period + 1);
                stretch(values, period, phase, out, count);
            }
        });
        return out;
    }

    private static void repeatStart(Object block, int period, int count) {
        for (int filled = period; filled < count; filled *= 2) {
            System.arraycopy(block, 0, block, filled, Math.min(filled, count - filled));
        }
    }

    private static void stretch(Object values, int period, int phase, Object block, int count) {
        switch (block) {
            case byte[] out -> ByteRuns.stretch((byte[]) values, period, phase, out, count);
            case short[] out -> ShortRuns.stretch((short[]) values, period, phase, out, count);
            case int[] out -> IntRuns.stretch((int[]) values, period, phase, out, count);
            case long[] out -> LongRuns.stretch((long[]) values, period, phase, out, count);
            case float[] out -> FloatRuns.stretch((float[]) values, period, phase, out, count);
            default -> DoubleRuns.stretch((double[]) values, period, phase, (double[]) block, count);
        }
    }

    /** A block of each element's position, times a stride. */
    int[] positions(int stride) {
        int[] out = allocate(int[].class);
        varying.add(out);
        // The JIT makes vector code of adding to an array, but not of counting.
        int[] steps = IntStream.range(0, length).map(i -> i * stride).toArray();
        loops.add((from, count) -> {
            for (int i = 0; i < count; i++) {
                out[i] = steps[i] + from * stride;
            }
        });
        return out;
    }

    void store(Object block, MemorySegment column) {
        ValueLayout layout = layoutOf(block);
        loops.add((from, count) -> Elements.write(block, 0, column, layout, from, count));
    }

    /** The same bits as another type of their width, such as floats as ints. */
    <A> A reinterpret(Object block, Class<A> type) {
        if (type.isInstance(block)) {
            return type.cast(block);
        }
        MemorySegment bits = segmentOf(block);
        ValueLayout layout = layoutOf(Array.newInstance(type.componentType(), 0));
        return add(type, (out, count) -> Elements.read(bits, layout, 0, out, 0, count), block);
    }

    <A> Formula<A> giving(A result) {
        return new Formula<>(result, length, once, loops);
    }

    private <A> A allocate(Class<A> type) {
        return type.cast(Array.newInstance(type.componentType(), length + LONGEST_VECTOR));
    }

    private static MemorySegment segmentOf(Object block) {
        return switch (block) {
            case int[] ints -> MemorySegment.ofArray(ints);
            case long[] longs -> MemorySegment.ofArray(longs);
            case float[] floats -> MemorySegment.ofArray(floats);
            default -> MemorySegment.ofArray((double[]) block);
        };
    }

    private static ValueLayout layoutOf(Object block) {
        return switch (block) {
            case byte[] _ -> ValueLayout.JAVA_BYTE;
            case short[] _ -> ValueLayout.JAVA_SHORT_UNALIGNED;
            case int[] _ -> ValueLayout.JAVA_INT_UNALIGNED;
            case long[] _ -> ValueLayout.JAVA_LONG_UNALIGNED;
            case float[] _ -> ValueLayout.JAVA_FLOAT_UNALIGNED;
            default -> ValueLayout.JAVA_DOUBLE_UNALIGNED;
        };
    }
}
