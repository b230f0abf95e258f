package io.winnow.tornado.formula;

/**
 * One operation of a formula, as the bits of an int. Each operand is the number of a register, and each register holds a value
 * either as bits or as a real number, which is a double.
 *
 * <pre>
 * bits       19        18      17..14  13..10  9..6   5     4..0
 *            integers  single  third   second  first  wide  operation
 * </pre>
 *
 * <p>An instruction is compiled into its kernel. Its option is not, so formulas that differ only there share their code. That
 * also keeps Graal from simplifying the key encoding to shifts, which the drivers get wrong.
 */
public final class Instruction {
    // These work on bits: on 64 if the instruction is wide, and otherwise on 32, which are then extended by their sign.

    public static final int ADD = 1;
    public static final int SUBTRACT = 2;
    public static final int MULTIPLY = 3;

    /** Its option is a {@link KeyOrder}. */
    public static final int DIVIDE = 4;

    /** Of signed integers. */
    public static final int MIN = 5;

    public static final int MAX = 6;

    public static final int AND = 7;
    public static final int OR = 8;
    public static final int XOR = 9;
    public static final int SHIFT_LEFT = 10;

    /** Its option is a {@link KeyOrder}. */
    public static final int SHIFT_RIGHT = 11;

    /** Whichever operand sorts first, in the {@link KeyOrder} that is its option. */
    public static final int FIRST = 12;

    /** Gives 1 or 0. Its option is a {@link KeyOrder}, plus the outcomes for which it holds. */
    public static final int COMPARE = 13;

    /** Its option is a {@link KeyOrder}. */
    public static final int ENCODE = 14;

    public static final int DECODE = 15;

    /** The second operand if the first is not 0, and otherwise the third. It works on real numbers too. */
    public static final int CHOOSE = 16;

    /** Keeps as many bytes as its option says, and extends them by their sign if that includes {@link #SIGNED}. */
    public static final int WRAP = 17;

    /** The element's position times the option. If the instruction is wide, its operand is put in the high half. */
    public static final int POSITION = 18;

    /** From the bits of a double to an integer, which is signed or not as the {@link KeyOrder} in its option is. */
    public static final int TRUNCATE = 19;

    /** Of the bits of two floats: see {@link io.winnow.internal.keys.LongBits#remainder}. */
    public static final int REMAINDER = 20;

    /** From a real number to its bits as a double if wide, or else as a float. A NaN becomes the canonical one. */
    public static final int TO_BITS = 21;

    // These give a real number, which is rounded to a float unless the instruction is wide.

    public static final int FROM_BITS = 22;

    /** The reverse of {@link #TRUNCATE}. */
    public static final int FROM_INTEGER = 23;

    public static final int ROUND = 24;
    public static final int ADD_REALS = 25;
    public static final int SUBTRACT_REALS = 26;
    public static final int MULTIPLY_REALS = 27;
    public static final int DIVIDE_REALS = 28;
    public static final int ABS = 29;
    public static final int FLOOR = 30;
    public static final int SQRT = 31;

    // These are parts of options.

    public static final int SIGNED = 16;
    public static final int BELOW = 16;
    public static final int SAME = 32;
    public static final int ABOVE = 64;
    public static final int UNORDERED = 128;

    // These take an instruction apart.

    public static final int OPERATION = 31;
    public static final int WIDE = 32;

    /** The operands are floats, and the device adds, subtracts and multiplies those as Java does. That spares it two slow conversions. */
    public static final int SINGLE = 1 << 18;

    /** The operands of a comparison are integers, so its code for signed zeros and NaNs is compiled away. */
    public static final int INTEGERS = 1 << 19;

    public static final int FIRST_OPERAND = 6;
    public static final int OPERAND_BITS = 4;
    public static final int OPERAND = (1 << OPERAND_BITS) - 1;

    /** No formula has so many registers, and an operand that names none is 0. */
    public static final int ZERO = OPERAND;

    private Instruction() {}
}
