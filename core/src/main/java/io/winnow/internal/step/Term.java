package io.winnow.internal.step;

import io.winnow.Direction;
import io.winnow.Operator;
import io.winnow.Shape;
import io.winnow.internal.keys.KeyOrder;
import io.winnow.internal.keys.Operators;
import java.util.List;

/**
 * One operation of a formula. It makes each element from those at the same position, from one at a position that follows from that, or from single values. Its operands may be other
 * terms, so a formula is an expression, and {@link Fusion} says which terms a backend evaluates in one pass.
 */
public sealed interface Term extends Step.Work {
    /** Whether it takes its operand from other positions than its own, for which that must be in memory. */
    default boolean readsElsewhere() {
        return switch (this) {
            case Previous _, Repeat _ -> true;
            case Cast _, Combine _, Unary _, Recode _, Copy _, Position _, WithPosition _, Choose _ -> false;
        };
    }

    /** Whether moving the rows of its operands would do more than move its results. */
    default boolean dependsOnPosition() {
        return switch (this) {
            case Previous _, Repeat _, Position _, WithPosition _ -> true;
            case Cast _, Combine _, Unary _, Recode _, Copy _, Choose _ -> false;
        };
    }

    /** Converts between integers of 32 bits and of any other width, or between FLOAT64 and FLOAT32, INT64 or UINT64. */
    record Cast(Buffer source, Buffer out) implements Term {
        @Override
        public List<Buffer> reads() {
            return List.of(source);
        }
    }

    /** Applies an operator to elements of 32 or 64 bits. Floats that it does arithmetic on are FLOAT64. Its {@code MOD} is only of floats,
     * and is {@link io.winnow.internal.keys.LongBits#remainder}. */
    record Combine(Buffer left, Operator operator, Buffer right, Buffer out) implements Term {
        @Override
        public List<Buffer> reads() {
            return List.of(left, right);
        }

        @Override
        public void size(Sizes sizes) {
            Checks.covers(out.call(), right, left, sizes);
            sizes.set(out, sizes.of(left));
        }

        public int order() {
            return KeyOrder.of(left.type(), Direction.ASCENDING);
        }

        /** Whether it needs floating arithmetic, and not just the bits. */
        public boolean isReal() {
            return left.type().isFloating() && Operators.kindOf(operator) == Operators.Kind.ARITHMETIC;
        }
    }

    /** Applies a function to FLOAT64 elements. */
    record Unary(Buffer source, Function function, Buffer out) implements Term {
        public enum Function {
            ABS,
            FLOOR,
            SQRT
        }

        @Override
        public List<Buffer> reads() {
            return List.of(source);
        }
    }

    /** Applies a function of {@link io.winnow.internal.keys.LongKeys} to 32- or 64-bit elements. */
    record Recode(Buffer source, Coding coding, int order, Buffer out) implements Term {

        public enum Coding {
            ENCODE,
            DECODE,
            CANONICAL
        }

        @Override
        public List<Buffer> reads() {
            return List.of(source);
        }
    }

    /** Copies a buffer of any width. */
    record Copy(Buffer source, Buffer out) implements Term {
        @Override
        public List<Buffer> reads() {
            return List.of(source);
        }
    }

    /** Writes the INT32 position of each element of {@code like}. */
    record Position(Buffer like, Buffer out) implements Term {
        @Override
        public List<Buffer> reads() {
            return List.of(like);
        }
    }

    /** Makes an INT64 with an INT32 key in its high half and the key's position in its low half. The least of those is the first of the least keys. */
    record WithPosition(Buffer keys, Buffer out) implements Term {
        @Override
        public List<Buffer> reads() {
            return List.of(keys);
        }
    }

    /** Takes the element before each, and for the first that element itself. */
    record Previous(Buffer source, Buffer out) implements Term {
        @Override
        public List<Buffer> reads() {
            return List.of(source);
        }
    }

    /**
     * Repeats the elements of a column of any width, so that they go with those of a longer one.
     *
     * @param like gives the shape, and its elements are not read
     * @param length the number of repeats of {@code COPIES} and {@code EACH}, or the length of a {@code CYCLE}; the others ignore it
     */
    record Repeat(Buffer source, Buffer like, Pattern pattern, int length, Buffer out) implements Term {
        public enum Pattern {
            /** One value, {@code length} times: {@code a a a}. */
            COPIES,
            /** Each element {@code length} times: {@code a a b b c c}. */
            EACH,
            /** Each element along a row of {@code like}. */
            ALONG_ROWS,
            /** Each element along a row that is as long as all of {@code like}. */
            OUTER,
            /** The first {@code length} elements, again and again: {@code a b c a b c}. */
            CYCLE,
            /** The whole source in each row of {@code like}, or in each pixel. */
            DOWN_COLUMNS
        }

        @Override
        public List<Buffer> reads() {
            return List.of(source, like);
        }

        /** Whether position {@code i} takes element {@code i % period}, and not {@code i / period}. */
        public boolean cycles() {
            return pattern == Pattern.CYCLE || pattern == Pattern.DOWN_COLUMNS;
        }

        public boolean hasShapeOfLike() {
            return pattern != Pattern.COPIES && pattern != Pattern.OUTER;
        }

        /** It is at least 1. */
        public int period(Sizes sizes) {
            return Math.max(
                    1,
                    switch (pattern) {
                        case COPIES, EACH, CYCLE -> length;
                        case ALONG_ROWS -> sizes.of(like).rowLength();
                        case OUTER -> sizes.length(like);
                        case DOWN_COLUMNS -> sizes.length(source);
                    });
        }

        @Override
        public void size(Sizes sizes) {
            if (pattern == Pattern.CYCLE) {
                Checks.divides(new Partition.Fixed(length), like, sizes);
            } else if (pattern == Pattern.DOWN_COLUMNS) {
                Checks.broadcasts(out.call(), source, like, sizes);
            }
            sizes.set(
                    out,
                    switch (pattern) {
                        case COPIES -> Shape.of(length);
                        case OUTER -> Shape.of(sizes.length(source), sizes.length(like));
                        case EACH, ALONG_ROWS, CYCLE, DOWN_COLUMNS -> sizes.of(like);
                    });
        }
    }

    /** Takes each element from one of two operands of any width, as a BOOLEAN mask says. */
    record Choose(Buffer mask, Buffer ifTrue, Buffer ifFalse, Buffer out) implements Term {
        @Override
        public List<Buffer> reads() {
            return List.of(mask, ifTrue, ifFalse);
        }

        @Override
        public void size(Sizes sizes) {
            Checks.covers(out.call(), ifTrue, mask, sizes);
            Checks.covers(out.call(), ifFalse, mask, sizes);
            sizes.set(out, sizes.of(mask));
        }
    }
}
