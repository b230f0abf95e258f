package io.winnow.internal.plan;

import static io.winnow.ColumnType.BOOLEAN;
import static io.winnow.ColumnType.FLOAT64;
import static io.winnow.ColumnType.INT32;
import static io.winnow.ColumnType.INT64;
import static io.winnow.ColumnType.UINT64;

import io.winnow.ColumnType;
import io.winnow.Direction;
import io.winnow.Operator;
import io.winnow.Reduction;
import io.winnow.Shape;
import io.winnow.internal.keys.IntKeys;
import io.winnow.internal.keys.KeyOrder;
import io.winnow.internal.keys.LongKeys;
import io.winnow.internal.memory.Elements;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.Partition;
import io.winnow.internal.step.Step;
import io.winnow.internal.step.Step.Scan.Form;
import io.winnow.internal.step.Term.Recode.Coding;

/** Lowers scans and reduces. A null becomes the value that changes no result. */
public record ScanPlanner(ProgramBuilder steps, Elementwise elements, SegmentPlanner segments) {
    public Value scan(Value values, Reduction reduction, Form form, Options options) {
        if (form != Form.TOTAL) {
            return scan(segments.skipUnused(values, options), reduction, form, segments.divide(values.data(), options));
        }
        return reduce(segments.forReduce(values, values.data(), options), reduction);
    }

    Value reduce(SegmentPlanner.Reduced reduced, Reduction reduction) {
        return scan(reduced.values(), reduction, Form.TOTAL, reduced.partition());
    }

    private Value scan(Value values, Reduction reduction, Form form, Partition partition) {
        return switch (reduction) {
            case SUM -> new Value(arithmetic(values.data(), reduction, form, partition, 0));
            case PRODUCT ->
                new Value(arithmetic(
                        elements.orElse(
                                values, Elements.bitsOf("one", 1, values.data().type())),
                        reduction,
                        form,
                        partition,
                        1));
            case MIN, MAX -> extremeOrNull(values, reduction, form, partition);
        };
    }

    /** For each segment of a column, how many of the flags of the elements that it uses are true. */
    Buffer count(Buffer flags, Buffer column, Options options) {
        SegmentPlanner.Reduced reduced = segments.forReduce(new Value(flags), column, options);
        return fold(elements.widen(reduced.values().data()), Reduction.SUM, Form.TOTAL, reduced.partition(), 0);
    }

    private Buffer arithmetic(Buffer source, Reduction reduction, Form form, Partition partition, int empty) {
        ColumnType type = source.type();
        if (type.isFloating()) {
            return fold(
                    elements.cast(source, FLOAT64),
                    reduction,
                    form,
                    partition,
                    Elements.toBits(FLOAT64, empty),
                    KeyOrder.PLAIN,
                    type);
        }
        ColumnType wide = type.isSigned() || type == BOOLEAN ? INT64 : UINT64;
        return fold(elements.cast(elements.widen(source), wide), reduction, form, partition, empty);
    }

    /** The least or greatest, found among the keys of the values. Where there are none it has the bits {@code empty}. */
    public Buffer extreme(Value values, Reduction reduction, Form form, Partition partition, long empty) {
        Buffer wide = elements.widen(elements.ignoringNulls(values));
        int order = KeyOrder.of(wide.type(), Direction.ASCENDING);
        boolean isLong = wide.width() == Long.BYTES;
        Buffer keys = elements.recode(wide, Coding.ENCODE, order, isLong ? INT64 : INT32);
        long greatest = isLong ? Long.MAX_VALUE : Integer.MAX_VALUE;
        Buffer counted =
                elements.orElse(new Value(keys, values.valid()), reduction == Reduction.MIN ? greatest : ~greatest);
        long emptyKey = isLong ? LongKeys.encode(empty, order) : IntKeys.encode((int) empty, order);
        return fold(
                counted,
                reduction,
                form,
                partition,
                emptyKey,
                order,
                values.data().type());
    }

    /** Folding the presence of the values in the same way as their keys tells which results are of no values. */
    private Value extremeOrNull(Value values, Reduction reduction, Form form, Partition partition) {
        Buffer source = values.data();
        Buffer valid = values.valid();
        // A scan stores every result, and storing keys of 64 bits would take longer than a second scan does.
        if (valid != null && source.width() <= (form == Form.TOTAL ? Integer.BYTES : Short.BYTES)) {
            return extremeInWiderKeys(values, reduction, form, partition);
        }
        Buffer data = extreme(values, reduction, form, partition, 0);
        if (valid != null) {
            return elements.nullUnless(
                    fold(elements.widen(valid), Reduction.MAX, form, partition, 0, KeyOrder.PLAIN, BOOLEAN), data);
        } else if (form == Form.INCLUSIVE || (form == Form.TOTAL && !partition.mayBeEmpty())) {
            return new Value(data);
        }
        return new Value(
                data,
                form == Form.TOTAL
                        ? elements.apply(segments.lengths(source, partition), Operator.GREATER, 0)
                        : elements.not(segments.heads(source, partition)));
    }

    /** Keys that are wider than the values have a number to spare. It stands for a null, so one fold gives the results and their presence. */
    private Value extremeInWiderKeys(Value values, Reduction reduction, Form form, Partition partition) {
        ColumnType type = values.data().type();
        Buffer ints = elements.widen(elements.ignoringNulls(values));
        int order = KeyOrder.of(ints.type(), Direction.ASCENDING);
        boolean isNarrow = type.byteSize() < Integer.BYTES;
        long greatest = isNarrow ? Integer.MAX_VALUE : Long.MAX_VALUE;
        long none = reduction == Reduction.MIN ? greatest : ~greatest;
        Buffer keys = elements.cast(elements.recode(ints, Coding.ENCODE, order, INT32), isNarrow ? INT32 : INT64);
        Buffer folded = fold(elements.orElse(new Value(keys, values.valid()), none), reduction, form, partition, none);
        return elements.nullUnless(
                elements.apply(folded, Operator.NOT_EQUAL, none),
                elements.cast(elements.recode(elements.cast(folded, INT32), Coding.DECODE, order, ints.type()), type));
    }

    /** Folds values of the types that {@link Step.Scan} takes. */
    Buffer fold(Buffer values, Reduction reduction, Form form, Partition partition, long empty) {
        return fold(values, reduction, form, partition, empty, KeyOrder.PLAIN, values.type());
    }

    private Buffer fold(
            Buffer values,
            Reduction reduction,
            Form form,
            Partition partition,
            long empty,
            int order,
            ColumnType result) {
        Shape capacity = form == Form.TOTAL ? Shape.of(partition.mostSegments(values)) : values.capacity();
        return steps.add(
                result,
                capacity,
                partition.checks(),
                out -> new Step.Scan(values, reduction, form, partition, empty, order, out));
    }
}
