package io.winnow.tornado.formula;

import io.winnow.internal.keys.Conversions;
import io.winnow.internal.keys.KeyOrder;
import io.winnow.tornado.kernel.AnyArray;
import io.winnow.tornado.kernel.Control;
import io.winnow.tornado.kernel.Expanded;
import io.winnow.tornado.kernel.Unroll;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;
import uk.ac.manchester.tornado.api.types.arrays.TornadoMemorySegment;

/**
 * Evaluates a formula at one position. The {@link Layout} and the {@link Instruction}s are scalar arguments of a kernel, which
 * TornadoVM compiles in. Every choice made here then folds away, and what is left is the straight-line code of the formula.
 *
 * <pre>
 * register       0  1  2    3            4
 * holds          x  y  -    SUBTRACT 0 1  MULTIPLY 3 3        the columns, and then each instruction's result
 * </pre>
 *
 * <p>Source: the first projection of Futamura, "Partial evaluation of computation process" (1971). Cost: compiling takes time for
 * every instruction that a kernel has room for, so most have room for only {@link #BRIEF}.
 */
public final class Interpreter {
    /** The instructions of a brief formula, which reads up to {@link Layout#COLUMNS} columns. */
    public static final int BRIEF = 3;

    /** In an array of options the first is an opaque zero, and each instruction has one more. From here on each column has its period. */
    public static final int PERIODS = 9;

    /** An array of options has this length. */
    public static final int OPTIONS = PERIODS + 2 * Layout.COLUMNS * Period.SLOTS;

    /** Graal unrolls a loop of so many evaluations once the formula is compiled in, and their loads then overlap. */
    public static final int BATCH = 8;

    private Interpreter() {}

    @Expanded
    public static void readOptions(IntArray control, int[] options, int instructions) {
        options[0] = Control.opaqueZero(control);
        for (int k : Unroll.below(instructions)) {
            options[k + 1] = control.get(FormulaSlots.OPTIONS + k);
        }
        for (int k : Unroll.below(OPTIONS - PERIODS)) {
            options[PERIODS + k] = control.get(FormulaSlots.PERIODS + k);
        }
    }

    /** Puts the bits of a brief formula in {@code result[0]}. The formula must reinterpret no number. */
    @Expanded
    public static void evaluateLong(
            int[] options,
            int position,
            TornadoMemorySegment first,
            TornadoMemorySegment second,
            TornadoMemorySegment third,
            int layout,
            int code1,
            int code2,
            int code3,
            long[] result) {
        double[] real = new double[1];
        evaluate(options, position, first, second, third, layout, code1, code2, code3, result, real);
    }

    /** As {@link #evaluateLong}, for a formula that gives ints. */
    @Expanded
    public static void evaluateInt(
            int[] options,
            int position,
            TornadoMemorySegment first,
            TornadoMemorySegment second,
            TornadoMemorySegment third,
            int layout,
            int code1,
            int code2,
            int code3,
            int[] result) {
        long[] bits = new long[1];
        evaluateLong(options, position, first, second, third, layout, code1, code2, code3, bits);
        result[0] = (int) bits[0];
    }

    /** As {@link #evaluateLong}, for a real number. It comes times 1, so that no compiler fuses its last product into a sum. */
    @Expanded
    public static void evaluateDouble(
            int[] options,
            int position,
            TornadoMemorySegment first,
            TornadoMemorySegment second,
            TornadoMemorySegment third,
            int layout,
            int code1,
            int code2,
            int code3,
            double[] result) {
        long[] bits = new long[1];
        evaluate(options, position, first, second, third, layout, code1, code2, code3, bits, result);
        result[0] *= options[0] + 1;
    }

    @Expanded
    private static void evaluate(
            int[] options,
            int position,
            TornadoMemorySegment first,
            TornadoMemorySegment second,
            TornadoMemorySegment third,
            int layout,
            int code1,
            int code2,
            int code3,
            long[] resultBits,
            double[] resultReal) {
        long[] bits = new long[Layout.COLUMNS + BRIEF];
        double[] reals = new double[Layout.COLUMNS + BRIEF];
        load(options, position, first, second, third, layout, bits, reals, 0);
        execute(options, position, code1, bits, reals, Layout.COLUMNS, 0);
        execute(options, position, code2, bits, reals, Layout.COLUMNS, 1);
        execute(options, position, code3, bits, reals, Layout.COLUMNS, 2);
        takeResult(layout, bits, reals, Layout.COLUMNS, BRIEF, resultBits, resultReal);
    }

    /** Loads the three columns of a layout, to the registers from {@code register} on. */
    @Expanded
    public static void load(
            int[] options,
            int position,
            TornadoMemorySegment first,
            TornadoMemorySegment second,
            TornadoMemorySegment third,
            int layout,
            long[] bits,
            double[] reals,
            int register) {
        for (int k : Unroll.below(Layout.COLUMNS)) {
            TornadoMemorySegment column = k == 0 ? first : k == 1 ? second : third;
            int flags = layout >> (k * Byte.SIZE);
            int width = (flags & Layout.SIZE) == Layout.BOOLEAN ? 1 : (1 << (flags & Layout.SIZE)) >> 1;
            int index = Interpreter.indexOf(
                    position,
                    flags & Layout.REACH,
                    options[PERIODS + (register + k) * Period.SLOTS],
                    options[PERIODS + (register + k) * Period.SLOTS + 1],
                    options[PERIODS + (register + k) * Period.SLOTS + 2]);
            int sign = (flags & Layout.SIGNED) != 0 ? 1 << (width * Byte.SIZE - 1) : 0;
            int narrow = (AnyArray.getInt(column, width, index) ^ (sign + options[0])) - sign;
            narrow = (flags & Layout.SIZE) == Layout.BOOLEAN ? Math.min(narrow, 1) : narrow;
            bits[register + k] = width == Long.BYTES ? AnyArray.getLong(column, index) : narrow;
            reals[register + k] = AnyArray.getDouble(column, (flags & Layout.REAL) != 0 ? width : 0, index);
        }
    }

    /** The element that a position reads from a column of that reach. */
    public static int indexOf(int position, int reach, int period, int reciprocal, int shift) {
        int index = reach == Layout.SINGLE ? 0 : position;
        index = reach == Layout.PREVIOUS ? Math.max(position - 1, 0) : index;
        if (reach >= Layout.QUOTIENT) {
            int quotient = Period.quotient(position, reciprocal, shift);
            index = reach == Layout.QUOTIENT ? quotient : position - quotient * period;
        }
        return index;
    }

    /** Runs the instruction of that number, unless it reinterprets a number or has a loop: then it only copies the operand to its register. */
    @Expanded
    public static void execute(
            int[] options, int position, int code, long[] bits, double[] reals, int columns, int number) {
        long[] operands = new long[3];
        double[] realOperands = new double[3];
        for (int k : Unroll.below(3)) {
            int wanted = (code >> (Instruction.FIRST_OPERAND + k * Instruction.OPERAND_BITS)) & Instruction.OPERAND;
            // An operand that names no register keeps this opaque zero.
            operands[k] = options[0];
            realOperands[k] = options[0];
            for (int register : Unroll.below(columns + number)) {
                if (wanted == register) {
                    operands[k] = bits[register];
                    realOperands[k] = reals[register];
                }
            }
        }
        int operation = code & Instruction.OPERATION;
        int option = options[number + 1] & ((code & Instruction.INTEGERS) != 0 ? ~KeyOrder.FLOATING : -1);
        long a = operands[0];
        long b = operands[1];
        long result = a;
        double real = RealOperations.calculate(operation, realOperands[0], realOperands[1], options[0]);
        if ((code & Instruction.SINGLE) != 0) {
            real = RealOperations.calculateSingle(
                    operation, (float) realOperands[0], (float) realOperands[1], options[0]);
        }
        if (operation < Instruction.CHOOSE) {
            int narrow = IntOperations.order(
                    operation, (int) a, (int) b, option, IntOperations.calculate(operation, (int) a, (int) b, option));
            long wide =
                    LongOperations.order(operation, a, b, option, LongOperations.calculate(operation, a, b, option));
            // The opaque zero keeps Graal from merging this with the next instruction, into forms that the drivers get
            // wrong.
            result = (code & Instruction.WIDE) != 0 ? wide ^ options[0] : narrow ^ options[0];
        }
        if (operation == Instruction.CHOOSE) {
            result = (int) a != options[0] ? b : operands[2];
            real = (int) a != options[0] ? realOperands[1] : realOperands[2];
        }
        if (operation == Instruction.WRAP) {
            long top = 1L << ((option & ~Instruction.SIGNED) * Byte.SIZE - 1);
            long sign = (option & Instruction.SIGNED) != 0 ? top : 0;
            result = ((a & (2 * top - 1)) ^ sign) - sign;
        }
        if (operation == Instruction.POSITION) {
            int strided = (position * option) ^ options[0];
            result = (code & Instruction.WIDE) != 0 ? ((a << Integer.SIZE) | strided) ^ options[0] : strided;
        }
        if (operation == Instruction.TRUNCATE) {
            result = Conversions.toInteger(a, option);
        }
        if (operation == Instruction.FROM_INTEGER) {
            real = Conversions.toDouble(a, option);
        }
        bits[columns + number] = result;
        reals[columns + number] = (code & Instruction.WIDE) != 0 ? real : (float) real;
    }

    /** Copies the register that a layout names as the result. */
    @Expanded
    public static void takeResult(
            int layout,
            long[] bits,
            double[] reals,
            int columns,
            int instructions,
            long[] resultBits,
            double[] resultReal) {
        for (int register : Unroll.below(columns + instructions)) {
            if (((layout >> Layout.RESULT_SHIFT) & Instruction.OPERAND) == register) {
                resultBits[0] = bits[register];
                resultReal[0] = reals[register];
            }
        }
    }
}
