package io.winnow.tornado.formula;

import static io.winnow.tornado.launch.Argument.CONTEXT;
import static io.winnow.tornado.launch.Argument.CONTROL;
import static io.winnow.tornado.launch.Argument.asAnyArray;
import static io.winnow.tornado.launch.Argument.constant;

import io.winnow.ColumnType;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.Fusion;
import io.winnow.internal.step.Sizes;
import io.winnow.internal.step.Term;
import io.winnow.tornado.launch.Argument;
import io.winnow.tornado.launch.Grid;
import io.winnow.tornado.launch.Pass;
import io.winnow.tornado.launch.Task;
import io.winnow.tornado.runtime.LoweringContext;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.common.TornadoFunctions.Task11;
import uk.ac.manchester.tornado.api.common.TornadoFunctions.Task12;
import uk.ac.manchester.tornado.api.common.TornadoFunctions.Task13;
import uk.ac.manchester.tornado.api.common.TornadoFunctions.Task14;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;
import uk.ac.manchester.tornado.api.types.arrays.TornadoMemorySegment;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/** A formula for the {@link Interpreter}, which makes the tasks of the kernels that evaluate it. */
public final class Formula {
    /** Gives 1 for every element, by comparing its position with itself. */
    public static final Formula ONES = new Formula(
            Map.of(),
            List.of(
                    new Assembler.Operation(Instruction.POSITION, false, 0, List.of()),
                    new Assembler.Operation(
                            Instruction.COMPARE,
                            false,
                            Instruction.SAME,
                            List.of(new Assembler.Result(0), new Assembler.Result(0)))),
            new Assembler.Result(1),
            false);

    private final Map<Assembler.Load, Boolean> needsReal;
    private final List<Assembler.Load> loads;
    private final List<Assembler.Operation> operations;
    private final Assembler.Source result;
    /** Whether the result is a real number, whose bits are stored. */
    private final boolean storesReal;

    private final UnaryOperator<Buffer> sources;

    /** The indices of the operations that are remainders. */
    private final List<Integer> remainders;

    Formula(
            Map<Assembler.Load, Boolean> needsReal,
            List<Assembler.Operation> operations,
            Assembler.Source result,
            boolean storesReal) {
        this(needsReal, operations, result, storesReal, UnaryOperator.identity());
    }

    private Formula(
            Map<Assembler.Load, Boolean> needsReal,
            List<Assembler.Operation> operations,
            Assembler.Source result,
            boolean storesReal,
            UnaryOperator<Buffer> sources) {
        this.storesReal = storesReal;
        this.needsReal = needsReal;
        this.loads = List.copyOf(needsReal.keySet());
        this.operations = operations;
        this.result = result;
        this.sources = sources;
        remainders = IntStream.range(0, operations.size())
                .filter(k -> operations.get(k).code() == Instruction.REMAINDER)
                .boxed()
                .toList();
    }

    /** The formula that gives a buffer's elements to a scan or a compaction. */
    public static Formula giving(Buffer buffer, Fusion fusion) {
        return Assembler.giving(buffer, fusion);
    }

    /** The formula that ends in a step, and stores its result. */
    public static Formula storing(Term last, Fusion fusion) {
        return Assembler.storing(last, fusion);
    }

    /** The same formula, with another column of the same type in place of each that it loads. */
    public Formula reading(UnaryOperator<Buffer> others) {
        return new Formula(needsReal, operations, result, storesReal, others);
    }

    /** Whether a kernel that has other work too, such as a scan, can evaluate it. */
    public boolean fitsAnyKernel() {
        return isBrief() && !needsScratch();
    }

    public boolean fitsOneKernel() {
        return fitsOneKernel(0);
    }

    boolean fitsOneKernel(int moreInstructions) {
        return loads.size() <= Formulas.MOST_COLUMNS
                && remainders.size() <= 1
                && skipped() >= 0
                && skipped() + operations.size() <= Formulas.MOST_INSTRUCTIONS + moreInstructions;
    }

    /** So many instructions at the start stay empty, to bring a remainder to its place. */
    private int skipped() {
        return remainders.isEmpty() ? 0 : Formulas.REMAINDER_AT - remainders.getFirst();
    }

    boolean isBrief() {
        return loads.size() <= Layout.COLUMNS && operations.size() <= Interpreter.BRIEF && remainders.isEmpty();
    }

    boolean needsScratch() {
        return storesReal
                || operations.stream()
                        .anyMatch(operation ->
                                operation.code() == Instruction.TO_BITS || operation.code() == Instruction.FROM_BITS);
    }

    int size() {
        return loads.size() + operations.size();
    }

    /** Gives a pass the slots that the formula needs. */
    public Pass describe(Pass pass, Sizes sizes) {
        for (int k = 0; k < loads.size(); k++) {
            Term.Repeat repeat = loads.get(k).repeat();
            if (repeat != null) {
                Period.describe(pass, FormulaSlots.PERIODS + k * Period.SLOTS, repeat.period(sizes));
            }
        }
        for (int k = 0; k < operations.size(); k++) {
            pass.set(FormulaSlots.OPTIONS + skipped() + k, operations.get(k).option());
        }
        return pass;
    }

    /** The arguments of a kernel that evaluates it, and stores elements of that width. */
    public Arguments arguments(LoweringContext context, int storedWidth) {
        return new Arguments(context, storedWidth);
    }

    /** Adds the formula's arguments after a kernel's own. */
    public final class Arguments {
        private final LoweringContext context;
        private final int storedWidth;

        private Arguments(LoweringContext context, int storedWidth) {
            this.context = context;
            this.storedWidth = storedWidth;
        }

        public <A, B> Task task(
                Grid grid,
                Task11<
                                KernelContext,
                                IntArray,
                                A,
                                B,
                                TornadoMemorySegment,
                                TornadoMemorySegment,
                                TornadoMemorySegment,
                                Integer,
                                Integer,
                                Integer,
                                Integer>
                        kernel,
                Argument<A> a,
                Argument<B> b) {
            return Task.of(
                    grid, kernel, CONTEXT, CONTROL, a, b, column(0), column(1), column(2), layout(0), code(0), code(1),
                    code(2));
        }

        public <A, B, C> Task task(
                Grid grid,
                Task12<
                                KernelContext,
                                IntArray,
                                A,
                                B,
                                C,
                                TornadoMemorySegment,
                                TornadoMemorySegment,
                                TornadoMemorySegment,
                                Integer,
                                Integer,
                                Integer,
                                Integer>
                        kernel,
                Argument<A> a,
                Argument<B> b,
                Argument<C> c) {
            return Task.of(
                    grid, kernel, CONTEXT, CONTROL, a, b, c, column(0), column(1), column(2), layout(0), code(0),
                    code(1), code(2));
        }

        public <A, B, C, D> Task task(
                Grid grid,
                Task13<
                                KernelContext,
                                IntArray,
                                A,
                                B,
                                C,
                                D,
                                TornadoMemorySegment,
                                TornadoMemorySegment,
                                TornadoMemorySegment,
                                Integer,
                                Integer,
                                Integer,
                                Integer>
                        kernel,
                Argument<A> a,
                Argument<B> b,
                Argument<C> c,
                Argument<D> d) {
            return Task.of(
                    grid, kernel, CONTEXT, CONTROL, a, b, c, d, column(0), column(1), column(2), layout(0), code(0),
                    code(1), code(2));
        }

        public <A, B, C, D, E> Task task(
                Grid grid,
                Task14<
                                KernelContext,
                                IntArray,
                                A,
                                B,
                                C,
                                D,
                                E,
                                TornadoMemorySegment,
                                TornadoMemorySegment,
                                TornadoMemorySegment,
                                Integer,
                                Integer,
                                Integer,
                                Integer>
                        kernel,
                Argument<A> a,
                Argument<B> b,
                Argument<C> c,
                Argument<D> d,
                Argument<E> e) {
            return Task.of(
                    grid, kernel, CONTEXT, CONTROL, a, b, c, d, e, column(0), column(1), column(2), layout(0), code(0),
                    code(1), code(2));
        }

        Task store(TornadoNativeArray out, TornadoNativeArray scratch) {
            Grid tiles = Grid.groupPer(Formulas.TILE);
            return isBrief()
                    ? task(tiles, UnrolledFormulas::storeBrief, asAnyArray(out), asAnyArray(scratch))
                    : Task.of(
                            tiles,
                            UnrolledFormulas::storeLong,
                            CONTEXT,
                            CONTROL,
                            asAnyArray(out),
                            asAnyArray(scratch),
                            column(0),
                            column(1),
                            column(2),
                            column(3),
                            column(4),
                            column(5),
                            layout(0),
                            layout(Layout.COLUMNS),
                            code(0),
                            code(1),
                            code(2),
                            code(3),
                            code(4),
                            code(5),
                            code(6),
                            code(7));
        }

        private Argument<TornadoMemorySegment> column(int index) {
            return asAnyArray(
                    index < loads.size()
                            ? context.of(sources.apply(loads.get(index).column()))
                            : context.unused(Byte.BYTES));
        }

        private Argument<Integer> layout(int firstColumn) {
            int layout = (Layout.sizeOf(storedWidth) << Layout.STORED_SHIFT)
                    | (register(result) << Layout.RESULT_SHIFT)
                    | (storesReal ? Layout.STORES_REAL : 0);
            for (int c = firstColumn; c < Math.min(loads.size(), firstColumn + Layout.COLUMNS); c++) {
                layout |= flags(loads.get(c)) << ((c - firstColumn) * Byte.SIZE);
            }
            return constant(layout);
        }

        private int flags(Assembler.Load load) {
            ColumnType type = load.column().type();
            return (type == ColumnType.BOOLEAN ? Layout.BOOLEAN : Layout.sizeOf(type.byteSize()))
                    | load.reach()
                    | (type.isSigned() && type.byteSize() < Integer.BYTES ? Layout.SIGNED : 0)
                    | (needsReal.getOrDefault(load, false) ? Layout.REAL : 0);
        }

        private Argument<Integer> code(int number) {
            int index = number - skipped();
            if (index < 0 || index >= operations.size()) {
                return constant(0);
            }
            Assembler.Operation operation = operations.get(index);
            int code = operation.code() | (operation.wide() ? Instruction.WIDE : 0);
            for (int k = 0; k < operation.operands().size(); k++) {
                code |= register(operation.operands().get(k))
                        << (Instruction.FIRST_OPERAND + k * Instruction.OPERAND_BITS);
            }
            return constant(context.traits().exactFloats() ? code : code & ~Instruction.SINGLE);
        }

        private int register(Assembler.Source source) {
            return switch (source) {
                case Assembler.Load load -> loads.indexOf(load);
                case Assembler.Zero _ -> Instruction.ZERO;
                case Assembler.Result(int index) ->
                    (isBrief() ? Layout.COLUMNS : Formulas.MOST_COLUMNS) + skipped() + index;
            };
        }
    }
}
