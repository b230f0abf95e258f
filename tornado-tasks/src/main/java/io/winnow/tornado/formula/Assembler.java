package io.winnow.tornado.formula;

import io.winnow.ColumnType;
import io.winnow.Direction;
import io.winnow.internal.keys.KeyOrder;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.Fusion;
import io.winnow.internal.step.Step;
import io.winnow.internal.step.Term;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns fused steps into the instructions of a formula. Each value is made only in the forms that are asked for: bits or real. */
final class Assembler {
    /** What a register will hold: a column's element, an instruction's result, or 0. */
    sealed interface Source {}

    /** @param reach 0, or one of those in {@link Layout}
     * @param repeat the step that gives its period, if it has one */
    record Load(Buffer column, int reach, Term.@Nullable Repeat repeat) implements Source {}

    /** The result of the operation at that index. */
    record Result(int index) implements Source {}

    /** It takes none of the few columns that a kernel has, so a formula that writes zeros under its nulls still fits. */
    record Zero() implements Source {}

    record Operation(int code, boolean wide, int option, List<Source> operands) {}

    private final Fusion fusion;
    private final Map<Buffer, Source> bits = new HashMap<>();
    private final Map<Buffer, Source> reals = new HashMap<>();
    private final List<Operation> operations = new ArrayList<>();

    /** Says for each column whether it is needed as a real number. */
    private final Map<Load, Boolean> loads = new LinkedHashMap<>();

    private Assembler(Fusion fusion) {
        this.fusion = fusion;
    }

    /** The formula that ends in a step, and stores its result. */
    static Formula storing(Term last, Fusion fusion) {
        Assembler assembler = new Assembler(fusion);
        Source result = assembler.bitsOf(last);
        List<Operation> operations = assembler.operations;
        // Storing keeps only the low bytes anyway.
        if (!operations.isEmpty()
                && operations.getLast().code == Instruction.WRAP
                && last instanceof Term.Cast cast
                && cast.out().width() < cast.source().width()) {
            result = operations.removeLast().operands.getFirst();
        }
        // The kernel reinterprets its result itself, which leaves room for one more instruction.
        boolean isReal = !operations.isEmpty()
                && operations.getLast().code == Instruction.TO_BITS
                && result.equals(new Result(operations.size() - 1));
        return new Formula(
                assembler.loads,
                operations,
                isReal ? operations.removeLast().operands.getFirst() : result,
                isReal);
    }

    /** The formula that gives the elements of a buffer to another kernel: doubles as real numbers, and anything else as bits. */
    static Formula giving(Buffer buffer, Fusion fusion) {
        Assembler assembler = new Assembler(fusion);
        Source result = buffer.type() == ColumnType.FLOAT64 ? assembler.real(buffer) : assembler.bits(buffer);
        return new Formula(assembler.loads, assembler.operations, result, false);
    }

    private Source bits(Buffer buffer) {
        Source known = bits.get(buffer);
        if (known == null) {
            Term step = fusion.definition(buffer);
            known = step == null ? load(buffer, 0, false) : bitsOf(step);
            bits.put(buffer, known);
        }
        return known;
    }

    private Source real(Buffer buffer) {
        Source known = reals.get(buffer);
        if (known == null) {
            Term step = fusion.definition(buffer);
            known = step == null ? load(buffer, 0, true) : realOf(step);
            reals.put(buffer, known);
        }
        return known;
    }

    private Source bitsOf(Term step) {
        boolean wide = isWide(step.out());
        if (makesReal(step)) {
            return add(Instruction.TO_BITS, wide, 0, realOf(step));
        }
        return switch (step) {
            case Term.Cast(Buffer source, Buffer out)
            when source.type().isFloating() -> add(Instruction.TRUNCATE, true, order(out), bits(source));
            case Term.Cast(Buffer source, Buffer out) -> convert(source, out.type());
            case Term.Copy(Buffer source, Buffer out) -> convert(source, out.type());
            case Term.Combine combine ->
                add(
                        operationOnBits(combine),
                        isWide(combine.left()),
                        option(combine),
                        bits(combine.left()),
                        bits(combine.right()));
            case Term.Recode recode ->
                add(
                        recode.coding() == Term.Recode.Coding.ENCODE ? Instruction.ENCODE : Instruction.DECODE,
                        wide,
                        recode.order(),
                        bits(recode.source()));
            case Term.Choose choose ->
                add(Instruction.CHOOSE, true, 0, bits(choose.mask()), bits(choose.ifTrue()), bits(choose.ifFalse()));
            case Term.Position position -> add(Instruction.POSITION, false, Step.stride(position.out()));
            case Term.WithPosition pair -> add(Instruction.POSITION, true, Step.stride(pair.out()), bits(pair.keys()));
            case Term.Previous previous -> load(previous.source(), Layout.PREVIOUS, false);
            case Term.Repeat repeat -> repeat(repeat, false);
            case Term.Unary _ -> throw new IllegalStateException(step + " makes a real number");
        };
    }

    /** Whether a step's result is at first a real number. Only arithmetic reads its NaNs before they are made canonical. */
    private static boolean makesReal(Term step) {
        return (step instanceof Term.Combine combine && combine.isReal())
                || step instanceof Term.Unary
                || (step instanceof Term.Cast && step.out().type().isFloating())
                || (step instanceof Term.Recode recode && recode.coding() == Term.Recode.Coding.CANONICAL);
    }

    private Source realOf(Term step) {
        return switch (step) {
            case Term.Combine combine when combine.isReal() -> calculate(combine, true);
            case Term.Cast(Buffer source, Buffer out)
            when !source.type().isFloating() -> add(Instruction.FROM_INTEGER, isWide(out), order(source), bits(source));
            case Term.Cast(Buffer source, Buffer out) when isWide(out) -> real(source);
            case Term.Cast(Buffer source, Buffer _) -> rounded(source);
            case Term.Recode recode when makesReal(recode) -> real(recode.source());
            case Term.Unary unary -> add(operationOf(unary.function()), true, 0, real(unary.source()));
            case Term.Repeat repeat -> repeat(repeat, true);
            case Term.Copy copy -> real(copy.source());
            case Term.Choose choose ->
                add(Instruction.CHOOSE, true, 0, bits(choose.mask()), real(choose.ifTrue()), real(choose.ifFalse()));
            case Term.Previous previous -> load(previous.source(), Layout.PREVIOUS, true);
            case Term.Combine _, Term.Recode _, Term.Position _, Term.WithPosition _ ->
                add(Instruction.FROM_BITS, isWide(step.out()), 0, bitsOf(step));
        };
    }

    /** An operation rounds its own result, so that takes no further instruction. */
    private Source rounded(Buffer doubles) {
        return switch (fusion.definition(doubles)) {
            case Term.Combine combine when combine.isReal() -> calculate(combine, false);
            case Term.Unary unary -> add(operationOf(unary.function()), false, 0, real(unary.source()));
            case null, default -> add(Instruction.ROUND, false, 0, real(doubles));
        };
    }

    private static int operationOf(Term.Unary.Function function) {
        return switch (function) {
            case ABS -> Instruction.ABS;
            case FLOOR -> Instruction.FLOOR;
            case SQRT -> Instruction.SQRT;
        };
    }

    private Source calculate(Term.Combine step, boolean wide) {
        int operation = switch (step.operator()) {
            case PLUS -> Instruction.ADD_REALS;
            case MINUS -> Instruction.SUBTRACT_REALS;
            case TIMES -> Instruction.MULTIPLY_REALS;
            case DIVIDED_BY -> Instruction.DIVIDE_REALS;
            default -> throw new IllegalArgumentException(step.operator() + " is not arithmetic");
        };
        boolean isSingle =
                !wide && operation != Instruction.DIVIDE_REALS && isFloat(step.left()) && isFloat(step.right());
        return add(operation | (isSingle ? Instruction.SINGLE : 0), wide, 0, real(step.left()), real(step.right()));
    }

    private boolean isFloat(Buffer doubles) {
        return fusion.definition(doubles) instanceof Term.Cast cast
                && cast.source().type() == ColumnType.FLOAT32;
    }

    /** A register holds any integer as a long of the same value, except that it extends a UINT32 by its top bit. */
    private Source convert(Buffer source, ColumnType to) {
        Source value = bits(source);
        if (source.type() == ColumnType.UINT32 && to.byteSize() == Long.BYTES) {
            return add(Instruction.WRAP, true, Integer.BYTES, value);
        } else if (source.type() == to || to.byteSize() >= Math.max(source.width(), Integer.BYTES)) {
            return value;
        }
        boolean signed = to.isSigned() || to == ColumnType.UINT32;
        return add(Instruction.WRAP, true, to.byteSize() + (signed ? Instruction.SIGNED : 0), value);
    }

    private static int operationOnBits(Term.Combine step) {
        boolean plain = step.order() == KeyOrder.PLAIN;
        return switch (step.operator()) {
            case PLUS -> Instruction.ADD;
            case MINUS -> Instruction.SUBTRACT;
            case TIMES -> Instruction.MULTIPLY;
            case DIVIDED_BY -> Instruction.DIVIDE;
            case MOD -> Instruction.REMAINDER;
            case AND -> Instruction.AND;
            case OR -> Instruction.OR;
            case XOR -> Instruction.XOR;
            case SHIFT_LEFT -> Instruction.SHIFT_LEFT;
            case SHIFT_RIGHT -> Instruction.SHIFT_RIGHT;
            case MIN -> plain ? Instruction.MIN : Instruction.FIRST;
            case MAX -> plain ? Instruction.MAX : Instruction.FIRST;
            case LESS, AT_MOST, EQUAL, NOT_EQUAL, AT_LEAST, GREATER ->
                Instruction.COMPARE | (step.left().type().isFloating() ? 0 : Instruction.INTEGERS);
        };
    }

    private static int option(Term.Combine step) {
        return step.order()
                | switch (step.operator()) {
                    case PLUS, MINUS, TIMES, DIVIDED_BY, MOD, AND, OR, XOR, SHIFT_LEFT, SHIFT_RIGHT, MIN -> 0;
                    case MAX -> KeyOrder.DESCENDING;
                    case LESS -> Instruction.BELOW;
                    case AT_MOST -> Instruction.BELOW | Instruction.SAME;
                    case EQUAL -> Instruction.SAME;
                    case NOT_EQUAL -> Instruction.BELOW | Instruction.ABOVE | Instruction.UNORDERED;
                    case AT_LEAST -> Instruction.SAME | Instruction.ABOVE;
                    case GREATER -> Instruction.ABOVE;
                };
    }

    private Source load(Buffer column, int reach, boolean asReal) {
        return load(new Load(column, reach, null), asReal);
    }

    private Source repeat(Term.Repeat step, boolean asReal) {
        return load(new Load(step.source(), step.cycles() ? Layout.REMAINDER : Layout.QUOTIENT, step), asReal);
    }

    private Source load(Load asked, boolean asReal) {
        if (asked.column.isZero()) {
            return new Zero();
        }
        Load load = Step.stride(asked.column) == 0 ? new Load(asked.column, Layout.SINGLE, null) : asked;
        loads.merge(load, asReal, Boolean::logicalOr);
        return load;
    }

    /** An operation that is there already is not repeated. */
    private Source add(int code, boolean wide, int option, Source... operands) {
        Operation operation = new Operation(code, wide, option, List.of(operands));
        if (!operations.contains(operation)) {
            operations.add(operation);
        }
        return new Result(operations.indexOf(operation));
    }

    private static boolean isWide(Buffer buffer) {
        return buffer.width() == Long.BYTES;
    }

    private static int order(Buffer integers) {
        return KeyOrder.of(integers.type(), Direction.ASCENDING);
    }
}
