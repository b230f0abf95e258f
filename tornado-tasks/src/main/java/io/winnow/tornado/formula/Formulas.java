package io.winnow.tornado.formula;

import io.winnow.tornado.kernel.AnyArray;
import io.winnow.tornado.kernel.Control;
import io.winnow.tornado.kernel.Expanded;
import io.winnow.tornado.kernel.Slots;
import io.winnow.tornado.kernel.Unroll;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;
import uk.ac.manchester.tornado.api.types.arrays.TornadoMemorySegment;

/**
 * The kernels that store a formula's result. A work-group takes a tile, and each thread every 256th element of it.
 *
 * <p>Cost: one read of each column, and one write.
 */
public final class Formulas {
    public static final int TILE = 8 * Control.THREADS;

    /** The columns and instructions of the longest formula, which fill the 20 arguments that a task may have. */
    public static final int MOST_COLUMNS = 2 * Layout.COLUMNS;

    /** With the columns they fill the registers, whose numbers must stay below {@link Instruction#ZERO}. */
    public static final int MOST_INSTRUCTIONS = 8;

    /** The code of a remainder is so long that only this instruction of a long formula has it. At every one, it would outgrow what TornadoVM inlines. */
    static final int REMAINDER_AT = 3;

    /** No load is moved ahead of a store. So a thread evaluates this many elements before it stores any, and their loads overlap. */
    private static final int BATCH = 4;

    private Formulas() {}

    public static void storeBrief(
            KernelContext context,
            IntArray control,
            TornadoMemorySegment out,
            TornadoMemorySegment scratch,
            TornadoMemorySegment first,
            TornadoMemorySegment second,
            TornadoMemorySegment third,
            int layout,
            int code1,
            int code2,
            int code3) {
        int[] options = new int[Interpreter.OPTIONS];
        Interpreter.readOptions(control, options, Interpreter.BRIEF);
        int end = Math.min(control.get(Slots.LENGTH), (context.groupIdx + 1) * TILE);
        for (int batch = context.groupIdx * TILE + context.localIdx; batch < end; batch += BATCH * Control.THREADS) {
            long[] results = new long[BATCH];
            for (int turn = 0; turn < BATCH; turn++) {
                int i = Math.min(batch + turn * Control.THREADS, end - 1);
                long[] bits = new long[Layout.COLUMNS + Interpreter.BRIEF];
                double[] reals = new double[Layout.COLUMNS + Interpreter.BRIEF];
                Interpreter.load(options, i, first, second, third, layout, bits, reals, 0);
                execute(context, options, i, code1, bits, reals, Layout.COLUMNS, 0, scratch);
                execute(context, options, i, code2, bits, reals, Layout.COLUMNS, 1, scratch);
                execute(context, options, i, code3, bits, reals, Layout.COLUMNS, 2, scratch);
                hold(context, options, layout, bits, reals, Layout.COLUMNS, Interpreter.BRIEF, turn, scratch, results);
            }
            store(options, batch, end, layout, results, out);
        }
        Control.checkIn(control, context.globalIdx, context.localGroupSizeX);
    }

    public static void storeLong(
            KernelContext context,
            IntArray control,
            TornadoMemorySegment out,
            TornadoMemorySegment scratch,
            TornadoMemorySegment first,
            TornadoMemorySegment second,
            TornadoMemorySegment third,
            TornadoMemorySegment fourth,
            TornadoMemorySegment fifth,
            TornadoMemorySegment sixth,
            int layout,
            int moreLayout,
            int code1,
            int code2,
            int code3,
            int code4,
            int code5,
            int code6,
            int code7,
            int code8) {
        int[] options = new int[Interpreter.OPTIONS];
        Interpreter.readOptions(control, options, MOST_INSTRUCTIONS);
        int end = Math.min(control.get(Slots.LENGTH), (context.groupIdx + 1) * TILE);
        for (int batch = context.groupIdx * TILE + context.localIdx; batch < end; batch += BATCH * Control.THREADS) {
            long[] results = new long[BATCH];
            for (int turn = 0; turn < BATCH; turn++) {
                int i = Math.min(batch + turn * Control.THREADS, end - 1);
                long[] bits = new long[MOST_COLUMNS + MOST_INSTRUCTIONS];
                double[] reals = new double[MOST_COLUMNS + MOST_INSTRUCTIONS];
                Interpreter.load(options, i, first, second, third, layout, bits, reals, 0);
                Interpreter.load(options, i, fourth, fifth, sixth, moreLayout, bits, reals, Layout.COLUMNS);
                execute(context, options, i, code1, bits, reals, MOST_COLUMNS, 0, scratch);
                execute(context, options, i, code2, bits, reals, MOST_COLUMNS, 1, scratch);
                execute(context, options, i, code3, bits, reals, MOST_COLUMNS, 2, scratch);
                execute(context, options, i, code4, bits, reals, MOST_COLUMNS, 3, scratch);
                remainder(options, code4, bits, MOST_COLUMNS, 3);
                execute(context, options, i, code5, bits, reals, MOST_COLUMNS, 4, scratch);
                execute(context, options, i, code6, bits, reals, MOST_COLUMNS, 5, scratch);
                execute(context, options, i, code7, bits, reals, MOST_COLUMNS, 6, scratch);
                execute(context, options, i, code8, bits, reals, MOST_COLUMNS, 7, scratch);
                hold(context, options, layout, bits, reals, MOST_COLUMNS, MOST_INSTRUCTIONS, turn, scratch, results);
            }
            store(options, batch, end, layout, results, out);
        }
        Control.checkIn(control, context.globalIdx, context.localGroupSizeX);
    }

    /** Runs any instruction, including those that need scratch, but for a remainder. */
    @Expanded
    private static void execute(
            KernelContext context,
            int[] options,
            int position,
            int code,
            long[] bits,
            double[] reals,
            int columns,
            int number,
            TornadoMemorySegment scratch) {
        Interpreter.execute(options, position, code, bits, reals, columns, number);
        int width = (code & Instruction.WIDE) != 0 ? Double.BYTES : Float.BYTES;
        int index = RealOperations.scratchIndex(context.groupIdx, context.localIdx, width);
        if ((code & Instruction.OPERATION) == Instruction.TO_BITS) {
            bits[columns + number] = RealOperations.toBits(reals[columns + number], width, scratch, index, options[0]);
        }
        if ((code & Instruction.OPERATION) == Instruction.FROM_BITS) {
            reals[columns + number] =
                    RealOperations.fromBits(bits[columns + number], width, scratch, index, options[0]);
        }
    }

    /** Finishes an instruction if it is a remainder, for which {@link #execute} has only copied the dividend. */
    @Expanded
    private static void remainder(int[] options, int code, long[] bits, int columns, int number) {
        if ((code & Instruction.OPERATION) == Instruction.REMAINDER) {
            long divisor = 0;
            for (int register : Unroll.below(columns + number)) {
                int wanted = (code >> (Instruction.FIRST_OPERAND + Instruction.OPERAND_BITS)) & Instruction.OPERAND;
                divisor = wanted == register ? bits[register] : divisor;
            }
            bits[columns + number] =
                    RealOperations.remainder(bits[columns + number], divisor, code & Instruction.WIDE, options[0]);
        }
    }

    @Expanded
    private static void hold(
            KernelContext context,
            int[] options,
            int layout,
            long[] bits,
            double[] reals,
            int columns,
            int instructions,
            int turn,
            TornadoMemorySegment scratch,
            long[] results) {
        long[] result = new long[1];
        double[] real = new double[1];
        Interpreter.takeResult(layout, bits, reals, columns, instructions, result, real);
        int width = Layout.storedWidth(layout);
        int index = RealOperations.scratchIndex(context.groupIdx, context.localIdx, width);
        if ((layout & Layout.STORES_REAL) != 0) {
            result[0] = RealOperations.toBits(real[0], width, scratch, index, options[0]);
        }
        for (int k : Unroll.below(BATCH)) {
            results[k] = turn == k ? result[0] : results[k];
        }
    }

    @Expanded
    private static void store(int[] options, int batch, int end, int layout, long[] results, TornadoMemorySegment out) {
        for (int k : Unroll.below(BATCH)) {
            if (batch + k * Control.THREADS < end) {
                AnyArray.set(out, Layout.storedWidth(layout), batch + k * Control.THREADS, results[k], options[0]);
            }
        }
    }
}
