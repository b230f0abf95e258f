package io.winnow;

import static io.winnow.ColumnType.BOOLEAN;
import static io.winnow.ColumnType.FLOAT64;
import static io.winnow.ColumnType.INT32;
import static io.winnow.ColumnType.INT64;
import static io.winnow.ColumnType.UINT64;

import io.winnow.spi.Buffer;
import io.winnow.spi.Checks;
import io.winnow.spi.Elements;
import io.winnow.spi.Filter;
import io.winnow.spi.IntKeys;
import io.winnow.spi.KeyOrder;
import io.winnow.spi.LongKeys;
import io.winnow.spi.OwnCode;
import io.winnow.spi.Partition;
import io.winnow.spi.Step;
import io.winnow.spi.Step.Recode.Coding;
import io.winnow.spi.Step.Scan.Form;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Lowers each operation to the primitives of {@link Step}, once for all backends. */
final class Planner {

    /** Segments of one column, the checks that they need, and whether one may be empty. */
    private record Division(Partition partition, List<Step.Check> checks, boolean mayBeEmpty) {}

    /** Gives the buffer that holds the same values in every run. */
    interface Constants {
        Buffer of(String name, Column values);
    }

    private record Ordering(Value keys, Options options) {}

    private final Steps steps;
    private final Constants constants;
    private final Elementwise elements;
    private final Map<Buffer, Buffer> offsetsOfFlags = new HashMap<>();

    /** Payloads that are sorted by one key share one argsort. */
    private final Map<Ordering, Buffer> permutations = new HashMap<>();

    Planner(Steps steps, Constants constants) {
        this.elements = new Elementwise(steps, constants);
        this.steps = steps;
        this.constants = constants;
    }

    Value sort(Value keys, Options options) {
        if (keys.valid() != null) {
            return move(keys, nullsLast(keys, options, false), false, List.of());
        }
        return new Value(elements.cast(
                sort(keys.data(), options, false, false), keys.data().type()));
    }

    Value argsort(Value keys, Options options) {
        Buffer order = permutation(keys, options);
        if (options.positions() == Positions.IN_COLUMN) {
            return new Value(order);
        }
        Partition partition = divide(keys.data(), options).partition;
        return new Value(map("localize", order, INT32, out -> new Step.Localize(order, partition, out)));
    }

    Value sortBy(Value payload, Value keys, Options options) {
        Step.Check sameLength = new Step.SameLength(keys.data(), payload.data());
        return move(payload, permutation(keys, options), false, List.of(sameLength));
    }

    private Buffer permutation(Value keys, Options options) {
        return permutations.computeIfAbsent(new Ordering(keys, options), _ -> nullsLast(keys, options, true));
    }

    /** Sorts by value, then stably by presence. */
    private Buffer nullsLast(Value keys, Options options, boolean nansTie) {
        Buffer byValue = sort(keys.data(), options, true, nansTie);
        Buffer valid = keys.valid();
        if (valid == null) {
            return byValue;
        }
        Options presentFirst =
                new Options(Direction.DESCENDING, options.segments(), options.algorithm(), Positions.IN_COLUMN);
        Buffer byPresence = sort(move(valid, byValue, false, List.of()), presentFirst, true, false);
        return move(byValue, byPresence, false, List.of());
    }

    private Buffer sort(Buffer keys, Options options, boolean indexed, boolean nansTie) {
        Division division = divide(keys, options);
        if (options.algorithm() == Algorithm.ODD_EVEN && division.partition instanceof Partition.Fixed(int length)) {
            Checks.oddEvenLength(length);
        }
        Buffer wide = elements.widen(keys);
        int order = KeyOrder.of(wide.type(), options.direction())
                | (nansTie && wide.type().isFloating() ? KeyOrder.NANS_TIE : 0);
        return steps.add(
                indexed ? "argsort" : "sort",
                indexed ? INT32 : wide.type(),
                keys.capacity(),
                division.checks,
                out -> new Step.Sort(wide, order, keys.type(), division.partition, options.algorithm(), indexed, out));
    }

    Value gather(Value source, Value indices, boolean rows) {
        Buffer from = indices.required("indices");
        Step.Check valid = new Step.ValidIndices(from, source.data(), rows, permutations.containsValue(from));
        return move(source, from, rows, List.of(valid));
    }

    private Value move(Value source, Buffer indices, boolean rows, List<Step.Check> checks) {
        Buffer valid = source.valid();
        return new Value(
                move(source.data(), indices, rows, checks), valid == null ? null : move(valid, indices, rows, checks));
    }

    private Buffer move(Buffer source, Buffer indices, boolean rows, List<Step.Check> checks) {
        Shape from = source.capacity();
        Shape capacity =
                rows ? new Shape(indices.capacity().length(), from.columns(), from.channels()) : indices.capacity();
        return steps.add("gather", source.type(), capacity, checks, out -> new Step.Gather(source, indices, rows, out));
    }

    Value column(Value matrix, int column) {
        Buffer source = matrix.required("a matrix");
        if (source.capacity().channels() != 1) {
            throw new IllegalArgumentException("%s must be a matrix, but has %d channels"
                    .formatted(source.name(), source.capacity().channels()));
        }
        Checks.hasColumn(source, source.capacity(), column);
        Shape capacity = Shape.of(source.capacity().rows());
        return new Value(
                steps.add("column", source.type(), capacity, List.of(), out -> new Step.Extract(source, column, out)));
    }

    Value scatter(Value values, Value indices, Value into) {
        Buffer source = values.required("scattered values");
        Buffer to = indices.required("indices");
        Buffer target = into.required("the target of a scatter");
        List<Step.Check> checks = List.of(
                new Step.SameLength(source, to),
                new Step.ValidIndices(to, target, false, permutations.containsValue(to)));
        return new Value(steps.add(
                "scatter", target.type(), target.capacity(), checks, out -> new Step.Scatter(target, source, to, out)));
    }

    Value scan(Value values, Reduction reduction, Form form, Options options) {
        Buffer source = values.required("the values of a scan or reduce");
        Division division = divide(source, options);
        return switch (reduction) {
            case SUM -> new Value(arithmetic(source, reduction, form, division, 0));
            case PRODUCT -> new Value(arithmetic(source, reduction, form, division, 1));
            case MIN, MAX -> extreme(source, reduction, form, division);
        };
    }

    private Buffer arithmetic(Buffer source, Reduction reduction, Form form, Division division, int empty) {
        ColumnType type = source.type();
        if (type.isFloating()) {
            Buffer folded =
                    fold(elements.cast(source, FLOAT64), reduction, form, division, Elements.toBits(FLOAT64, empty));
            return elements.canonical(elements.cast(folded, type));
        }
        ColumnType wide = type.isSigned() || type == BOOLEAN ? INT64 : UINT64;
        return fold(elements.cast(elements.widen(source), wide), reduction, form, division, empty);
    }

    /** Folds the keys of the values. Folding ones the same way tells which results are of no values. */
    private Value extreme(Buffer source, Reduction reduction, Form form, Division division) {
        Buffer wide = elements.widen(source);
        int order = KeyOrder.of(wide.type(), Direction.ASCENDING);
        boolean isLong = wide.width() == Long.BYTES;
        Buffer keys = elements.recode(wide, Coding.ENCODE, order, isLong ? INT64 : INT32);
        long keyOfZero = isLong ? LongKeys.encode(0, order) : IntKeys.encode(0, order);
        Buffer folded = fold(keys, reduction, form, division, keyOfZero);
        Buffer data = elements.cast(elements.recode(folded, Coding.DECODE, order, wide.type()), source.type());
        if (form == Form.INCLUSIVE || (form == Form.TOTAL && !division.mayBeEmpty)) {
            return new Value(data);
        }
        Buffer ones = map("fill", source, INT32, out -> new Step.Fill(source, 1, out));
        return new Value(data, elements.cast(fold(ones, Reduction.MAX, form, division, 0), BOOLEAN));
    }

    private Buffer fold(Buffer values, Reduction reduction, Form form, Division division, long empty) {
        Shape capacity = form != Form.TOTAL
                ? values.capacity()
                : Shape.of(
                        switch (division.partition) {
                            case Partition.Whole _ -> 1;
                            case Partition.Fixed(int length) ->
                                values.capacity().length() / length;
                            case Partition.Ragged(Buffer offsets) ->
                                Math.max(0, offsets.capacity().length() - 1);
                        });
        return steps.add(
                form == Form.TOTAL ? "reduce" : "scan",
                values.type(),
                capacity,
                division.checks,
                out -> new Step.Scan(values, reduction, form, division.partition, empty, out));
    }

    Value rankFilter(Value image, Window window) {
        Buffer source = image.required("an image");
        Filter filter = window.resolve(source.type());
        Buffer wide = elements.widen(source);
        int order = KeyOrder.of(wide.type(), Direction.ASCENDING);
        Buffer ranked = map("filter", wide, wide.type(), out -> new Step.Rank(wide, order, source.type(), filter, out));
        return new Value(elements.cast(ranked, source.type()));
    }

    Value cast(Value values, ColumnType type) {
        return new Value(elements.convert(values.data(), type), values.valid());
    }

    Value apply(Value left, Operator operator, Value right) {
        return new Value(elements.apply(left.required("an operand"), operator, right.required("an operand")));
    }

    Value apply(Value left, Operator operator, Number right) {
        return new Value(elements.apply(left.required("an operand"), operator, right));
    }

    Value own(String name, OwnCode code, List<Value> values, ColumnType type) {
        List<Buffer> sources = values.stream()
                .map(value -> value.required("a source of " + name))
                .toList();
        List<Step.Check> checks = sources.stream()
                .skip(1)
                .<Step.Check>map(source -> new Step.SameLength(sources.getFirst(), source))
                .toList();
        return new Value(
                steps.add(name, type, sources.getFirst().capacity(), checks, out -> new Step.Own(sources, code, out)));
    }

    Value copy(Value value) {
        Buffer source = value.data();
        return new Value(map("copy", source, source.type(), out -> new Step.Copy(source, out)), value.valid());
    }

    private Division divide(Buffer column, Options options) {
        boolean oddEven = options.algorithm() == Algorithm.ODD_EVEN;
        return switch (options.segments().form()) {
            case Segments.Whole _ -> new Division(new Partition.Whole(), List.of(), true);
            case Segments.Fixed(int length) -> new Division(new Partition.Fixed(length), List.of(), false);
            case Segments.Constant(Column marks) ->
                ragged(
                        column,
                        constants.of(marks.type() == BOOLEAN ? "flags" : "offsets", marks),
                        heads(marks),
                        oddEven);
            case Segments.Variable(Node marks) ->
                ragged(
                        column,
                        marks.value().required("segments"),
                        marks.capacity().length(),
                        oddEven);
        };
    }

    /** How many segments constant marks make, if they are flags. */
    private static int heads(Column marks) {
        return marks.type() != BOOLEAN
                ? 0
                : (int) IntStream.range(0, marks.length())
                        .filter(i -> i == 0 || marks.getBoolean(i))
                        .count();
    }

    private Division ragged(Buffer column, Buffer marks, int mostHeads, boolean oddEven) {
        boolean flags = marks.type() == BOOLEAN;
        Buffer offsets = flags ? offsetsOfFlags.computeIfAbsent(marks, _ -> offsets(marks, mostHeads)) : marks;
        Step.Check valid = new Step.ValidOffsets(offsets, column, oddEven);
        Step.Check sameLength = new Step.SameLength(column, marks);
        return new Division(
                new Partition.Ragged(offsets),
                !flags ? List.of(valid) : oddEven ? List.of(sameLength, valid) : List.of(sameLength),
                !flags);
    }

    private Buffer offsets(Buffer flags, int mostHeads) {
        Shape capacity = Shape.of(mostHeads + 1);
        return steps.add("offsets", INT32, capacity, List.of(), out -> new Step.Offsets(flags, out));
    }

    /** Adds a step that keeps its source's shape and needs no checks. */
    private Buffer map(String verb, Buffer source, ColumnType type, Function<Buffer, Step.Work> step) {
        return steps.add(verb, type, source.capacity(), List.of(), step);
    }
}
