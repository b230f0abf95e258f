package io.winnow.internal.step;

import io.winnow.Direction;
import io.winnow.Operator;
import io.winnow.internal.keys.KeyOrder;
import io.winnow.internal.keys.Operators;
import java.util.List;

/**
 * One operation of a formula. It makes each element from those at the same position or the one before, or from single values. Its operands may be other
 * terms, so a formula is an expression, and {@link Fusion} says which terms a backend evaluates in one pass.
 */
public sealed interface Term extends Step.Work {
    /** Converts between integers of 32 bits and of any other width, or between FLOAT64 and FLOAT32, INT64 or UINT64. */
    record Cast(Buffer source, Buffer out) implements Term {
        @Override
        public List<Buffer> reads() {
            return List.of(source);
        }
    }

    /** Applies an operator to elements of 32 or 64 bits. Floats that it calculates with are FLOAT64. */
    record Combine(Buffer left, Operator operator, Buffer right, Buffer out) implements Term {
        @Override
        public List<Buffer> reads() {
            return List.of(left, right);
        }

        @Override
        public void size(Sizes sizes) {
            Checks.covers(right, left, sizes);
            sizes.set(out, sizes.of(left));
        }

        public int order() {
            return KeyOrder.of(left.type(), Direction.ASCENDING);
        }

        /** Whether it needs floating arithmetic, and not just the bits. */
        public boolean isReal() {
            return left.type().isFloating() && Operators.calculates(operator);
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

    /** Takes the element before each, and for the first that element itself. */
    record Previous(Buffer source, Buffer out) implements Term {
        @Override
        public List<Buffer> reads() {
            return List.of(source);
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
            Checks.covers(ifTrue, mask, sizes);
            Checks.covers(ifFalse, mask, sizes);
            sizes.set(out, sizes.of(mask));
        }
    }
}
