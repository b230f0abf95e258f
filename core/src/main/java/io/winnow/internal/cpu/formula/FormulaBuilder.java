package io.winnow.internal.cpu.formula;

import io.winnow.ColumnType;
import io.winnow.Operator;
import io.winnow.internal.cpu.parallel.Simd;
import io.winnow.internal.keys.KeyOrder;
import io.winnow.internal.keys.Operators;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.Fusion;
import io.winnow.internal.step.Step;
import io.winnow.internal.step.Term;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Turns fused steps into the loops of a {@link Formula}. It picks each loop by type and operator, so that no element has to. */
final class FormulaBuilder {
    private record View(Buffer buffer, Class<?> type) {}

    private final Fusion fusion;
    private final Function<Buffer, MemorySegment> memory;
    private final ToIntFunction<Term.Repeat> periods;
    private final Blocks blocks;
    private final CastLoops casts;
    private final IntBitLoops narrow;
    private final LongBitLoops wide;

    /** The block of each buffer that has been loaded or evaluated. */
    private final Map<Buffer, Object> values = new HashMap<>();

    /** The same blocks as the types that were asked for. */
    private final Map<View, Object> views = new HashMap<>();

    FormulaBuilder(
            Fusion fusion,
            Function<Buffer, MemorySegment> memory,
            ToIntFunction<Term.Repeat> periods,
            int blockLength) {
        this.periods = periods;
        this.fusion = fusion;
        this.memory = memory;
        blocks = new Blocks(blockLength);
        casts = CastLoops.fastest(blocks);
        narrow = IntBitLoops.fastest(blocks);
        wide = LongBitLoops.fastest(blocks);
    }

    <A> Formula<A> giving(Buffer buffer, Class<A> type) {
        // Only scans take floating numbers, and they make their own results canonical.
        return blocks.giving(block(type == double[].class ? asNumbers(buffer) : buffer, type));
    }

    Formula<byte[]> givingFlags(Buffer buffer) {
        return blocks.giving(flags(buffer));
    }

    Formula<?> storing(Term last) {
        Buffer out = last.out();
        // Storing keeps only the low bytes of a narrow type anyway.
        Object block = last instanceof Term.Cast cast && out.width() < Integer.BYTES
                ? ints(cast.source())
                : evaluate(last, ownClass(out));
        blocks.store(out.width() < Integer.BYTES ? asStored(block, out.type()) : block, memory.apply(out));
        return blocks.giving(block);
    }

    <A> Formula<A> storing(Step.Scan scan, Class<A> type) {
        A results = blocks.given(type);
        Buffer out = scan.out();
        Object stored = switch (results) {
            case double[] reals -> canonical(out.type() == ColumnType.FLOAT32 ? casts.toFloats(reals) : reals);
            case int[] keys when out.width() < Integer.BYTES -> casts.pack(keys, out.type());
            case int[] keys
            when scan.order() != KeyOrder.PLAIN -> narrow.recode(keys, Term.Recode.Coding.DECODE, scan.order());
            case long[] keys
            when scan.order() != KeyOrder.PLAIN -> wide.recode(keys, Term.Recode.Coding.DECODE, scan.order());
            default -> results;
        };
        blocks.store(stored, memory.apply(out));
        return blocks.giving(results);
    }

    private Object asStored(Object block, ColumnType narrowType) {
        return switch (block) {
            case int[] ints -> casts.pack(ints, narrowType);
            case byte[] flags
            when narrowType == ColumnType.BOOLEAN ->
                Simd.isUsed()
                        ? VectorByteFlags.compare(blocks, flags, Operator.NOT_EQUAL, blocks.zeros(byte[].class), false)
                        : casts.pack(casts.widen(flags, narrowType), narrowType);
            default -> block;
        };
    }

    private <A> A block(Buffer buffer, Class<A> type) {
        Object view = views.get(new View(buffer, type));
        if (view == null) {
            Object value = value(buffer, type);
            view = value instanceof byte[] || value instanceof short[]
                    ? casts.widen(value, buffer.type())
                    : blocks.reinterpret(value, type);
            views.put(new View(buffer, type), view);
        }
        return type.cast(view);
    }

    /** A buffer's block in whichever type it is first made. A narrow type stays narrow until a loop needs it as ints. */
    private Object value(Buffer buffer, Class<?> preferred) {
        Object value = values.get(buffer);
        if (value == null) {
            Term definition = fusion.definition(buffer);
            value = definition == null ? load(buffer, Blocks.Reach.OWN, preferred) : evaluate(definition, preferred);
            values.put(buffer, value);
        }
        return value;
    }

    private Object load(Buffer buffer, Blocks.Reach asked, Class<?> preferred) {
        return blocks.load(
                memory.apply(buffer),
                Step.stride(buffer) == 0 ? Blocks.Reach.SINGLE : asked,
                loadedAs(buffer, preferred));
    }

    private Object repeat(Term.Repeat step, Class<?> preferred) {
        Buffer source = step.source();
        return Step.stride(source) == 0
                ? load(source, Blocks.Reach.SINGLE, preferred)
                : blocks.repeat(
                        memory.apply(source),
                        step.cycles(),
                        () -> periods.applyAsInt(step),
                        loadedAs(source, preferred));
    }

    private static Class<?> loadedAs(Buffer buffer, Class<?> preferred) {
        return switch (buffer.width()) {
            case Byte.BYTES -> byte[].class;
            case Short.BYTES -> short[].class;
            default -> preferred;
        };
    }

    /** The class of block that arithmetic on a buffer takes. */
    private static Class<?> ownClass(Buffer buffer) {
        if (buffer.type().isFloating()) {
            return buffer.width() == Long.BYTES ? double[].class : float[].class;
        }
        return buffer.width() == Long.BYTES ? long[].class : int[].class;
    }

    private Object evaluate(Term step, Class<?> preferred) {
        return switch (step) {
            case Term.Cast cast -> cast(cast.source(), cast.out().type());
            case Term.Copy copy -> value(copy.source(), preferred);
            case Term.Position position -> blocks.positions(Step.stride(position.out()));
            case Term.WithPosition pair -> casts.pair(ints(pair.keys()), blocks.positions(Step.stride(pair.out())));
            case Term.Previous previous -> load(previous.source(), Blocks.Reach.PREVIOUS, preferred);
            case Term.Repeat repeat -> repeat(repeat, preferred);
            case Term.Combine combine -> combine(combine);
            case Term.Unary unary -> RealFunctions.apply(blocks, unary.function(), doubles(unary.source()));
            case Term.Recode recode
            when recode.coding() == Term.Recode.Coding.CANONICAL ->
                canonical(block(recode.source(), ownClass(recode.source())));
            case Term.Recode(Buffer source, Term.Recode.Coding coding, int order, Buffer _) ->
                source.width() == Long.BYTES
                        ? wide.recode(longs(source), coding, order)
                        : narrow.recode(ints(source), coding, order);
            case Term.Choose choose -> choose(choose.mask(), choose.ifTrue(), choose.ifFalse(), preferred);
        };
    }

    /** Takes a block of floats or of doubles. */
    private Object canonical(Object numbers) {
        if (numbers instanceof float[] floats) {
            return Simd.isUsed()
                    ? VectorFloatNans.canonical(blocks, floats)
                    : narrow.recode(
                            blocks.reinterpret(floats, int[].class), Term.Recode.Coding.CANONICAL, KeyOrder.FLOATING);
        }
        return Simd.isUsed()
                ? VectorDoubleNans.canonical(blocks, (double[]) numbers)
                : wide.recode(
                        blocks.reinterpret(numbers, long[].class), Term.Recode.Coding.CANONICAL, KeyOrder.FLOATING);
    }

    private Object choose(Buffer mask, Buffer ifTrue, Buffer ifFalse, Class<?> preferred) {
        if (Simd.isUsed()
                && value(ifTrue, preferred) instanceof byte[] first
                && value(ifFalse, preferred) instanceof byte[] second) {
            return VectorByteFlags.choose(blocks, flags(mask), first, second);
        } else if (casts.convertsVectors()
                && value(ifTrue, preferred) instanceof short[] first
                && value(ifFalse, preferred) instanceof short[] second) {
            return VectorShortFlags.choose(blocks, flags(mask), first, second);
        } else if (!casts.convertsVectors()) {
            return ifTrue.width() == Long.BYTES
                    ? wide.choose(casts.toLongs(ints(mask), true), longs(ifTrue), longs(ifFalse))
                    : narrow.choose(ints(mask), ints(ifTrue), ints(ifFalse));
        }
        // A single value is converted only once, so it takes the type of the other operand.
        return switch (value(Step.stride(ifTrue) == 0 ? ifFalse : ifTrue, preferred)) {
            case double[] _ ->
                VectorDoubleFlags.choose(
                        blocks, flags(mask), block(ifTrue, double[].class), block(ifFalse, double[].class));
            case float[] _ ->
                VectorFloatFlags.choose(
                        blocks, flags(mask), block(ifTrue, float[].class), block(ifFalse, float[].class));
            case long[] _ -> VectorLongFlags.choose(blocks, flags(mask), longs(ifTrue), longs(ifFalse));
            default -> VectorIntFlags.choose(blocks, flags(mask), ints(ifTrue), ints(ifFalse));
        };
    }

    private byte[] compareInVectors(Buffer left, Operator operator, Buffer right) {
        Buffer first = widenedFrom(left);
        Buffer second = widenedFrom(right);
        if (first != null && second != null && first.type() == second.type()) {
            boolean unsigned = !first.type().isSigned();
            if (value(first, int[].class) instanceof byte[] a && value(second, int[].class) instanceof byte[] b) {
                return VectorByteFlags.compare(blocks, a, operator, b, unsigned);
            } else if (value(first, int[].class) instanceof short[] a
                    && value(second, int[].class) instanceof short[] b) {
                return VectorShortFlags.compare(blocks, a, operator, b, unsigned);
            }
        }
        boolean unsigned = !left.type().isSigned();
        return switch (left.type()) {
            case FLOAT64 -> VectorDoubleFlags.compare(blocks, doubles(left), operator, doubles(right), false);
            case FLOAT32 -> VectorFloatFlags.compare(blocks, floats(left), operator, floats(right), false);
            case INT64, UINT64 -> VectorLongFlags.compare(blocks, longs(left), operator, longs(right), unsigned);
            default -> VectorIntFlags.compare(blocks, ints(left), operator, ints(right), unsigned);
        };
    }

    /** The bytes or shorts that some INT32 values are widened from, if they are. Booleans are excluded, since any byte but 0 is true. */
    private @Nullable Buffer widenedFrom(Buffer ints) {
        return fusion.definition(ints) instanceof Term.Cast(Buffer source, Buffer _)
                        && ints.type() == ColumnType.INT32
                        && source.width() < Integer.BYTES
                        && source.type() != ColumnType.BOOLEAN
                ? source
                : null;
    }

    private Object pickInVectors(Buffer left, boolean least, Buffer right) {
        return left.type() == ColumnType.FLOAT64
                ? VectorDoublePicks.pick(blocks, block(left, double[].class), least, block(right, double[].class))
                : VectorFloatPicks.pick(blocks, block(left, float[].class), least, block(right, float[].class));
    }

    private Object combine(Term.Combine step) {
        Buffer left = step.left();
        Buffer right = step.right();
        Operator operator = step.operator();
        boolean isWide = left.width() == Long.BYTES;
        if (step.isReal()) {
            return DoubleArithmetic.apply(blocks, doubles(left), operator, doubles(right));
        } else if (Operators.compares(operator) && casts.convertsVectors()) {
            return compareInVectors(left, operator, right);
        } else if (Operators.kindOf(operator) == Operators.Kind.PICK
                && left.type().isFloating()
                && Simd.isUsed()) {
            return pickInVectors(left, operator == Operator.MIN, right);
        } else if (operator == Operator.DIVIDED_BY && left.type() == ColumnType.INT32) {
            return divide(left, right);
        } else if (!isWide) {
            return narrow.combine(ints(left), operator, ints(right), step.order());
        }
        long[] result = wide.combine(longs(left), operator, longs(right), step.order());
        return Operators.compares(operator) ? casts.toInts(result) : result;
    }

    /**
     * Vectors can divide doubles but not ints. A quotient of two ints that is not whole is too far from a whole number to round to one.
     * Going by way of longs makes the least int divided by -1 wrap, as Java's does. For bytes and shorts, floats are exact enough.
     */
    private int[] divide(Buffer left, Buffer right) {
        int[] dividends = ints(left);
        int[] divisors = ints(right);
        if (widenedFrom(left) != null && widenedFrom(right) != null) {
            return casts.toInts(FloatArithmetic.apply(
                    blocks, casts.toFloats(dividends), Operator.DIVIDED_BY, casts.toFloats(divisors)));
        }
        double[] quotients = DoubleArithmetic.apply(
                blocks, casts.toDoubles(dividends), Operator.DIVIDED_BY, casts.toDoubles(divisors));
        return casts.toInts(casts.toLongs(quotients, true));
    }

    private Object cast(Buffer source, ColumnType to) {
        ColumnType from = source.type();
        if (from == ColumnType.FLOAT32) {
            return casts.toDoubles(floats(source));
        } else if (from == ColumnType.FLOAT64) {
            return to.isFloating() ? rounded(source) : casts.toLongs(doubles(source), to.isSigned());
        } else if (to.isFloating()) {
            Buffer ints = intsBehind(source);
            return ints != null ? casts.toDoubles(ints(ints)) : casts.toDoubles(longs(source), from.isSigned());
        } else if (to.byteSize() == Long.BYTES) {
            return casts.toLongs(ints(source), from.isSigned());
        }
        return casts.wrap(source.width() == Long.BYTES ? casts.toInts(longs(source)) : ints(source), to);
    }

    /** Calculating with two floats as doubles, and rounding that, gives just what calculating with the floats does. */
    private float[] rounded(Buffer doubles) {
        if (fusion.definition(doubles) instanceof Term.Combine step
                && step.isReal()
                && fusion.definition(step.left()) instanceof Term.Cast left
                && left.source().type() == ColumnType.FLOAT32
                && fusion.definition(step.right()) instanceof Term.Cast right
                && right.source().type() == ColumnType.FLOAT32) {
            return FloatArithmetic.apply(blocks, floats(left.source()), step.operator(), floats(right.source()));
        }
        Buffer ints = fusion.definition(doubles) instanceof Term.Cast cast ? intsBehind(cast.source()) : null;
        return ints != null ? casts.toFloats(ints(ints)) : casts.toFloats(doubles(doubles));
    }

    /** The ints that some longs are fused from, if they are. The planner takes every integer to a float by way of a long and a double. */
    private @Nullable Buffer intsBehind(Buffer longs) {
        return longs.type() == ColumnType.INT64
                        && fusion.definition(longs) instanceof Term.Cast cast
                        && cast.source().type() == ColumnType.INT32
                ? cast.source()
                : null;
    }

    /** Any flag but 0 is true. */
    private byte[] flags(Buffer buffer) {
        return value(buffer, int[].class) instanceof byte[] flags
                ? flags
                : (byte[]) casts.pack(ints(buffer), ColumnType.BOOLEAN);
    }

    private int[] ints(Buffer buffer) {
        return block(buffer, int[].class);
    }

    private long[] longs(Buffer buffer) {
        return block(buffer, long[].class);
    }

    private float[] floats(Buffer buffer) {
        return block(asNumbers(buffer), float[].class);
    }

    private double[] doubles(Buffer buffer) {
        return block(asNumbers(buffer), double[].class);
    }

    /** Arithmetic and comparisons cannot tell one NaN from another, so their operands need not be made canonical. */
    private Buffer asNumbers(Buffer buffer) {
        return fusion.definition(buffer) instanceof Term.Recode recode
                        && recode.coding() == Term.Recode.Coding.CANONICAL
                ? recode.source()
                : buffer;
    }
}
