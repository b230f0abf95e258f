package io.winnow.tornado.formula;

/**
 * How a formula reads its columns and where its result is, as the bits of an int that is compiled into the kernel. One int
 * describes three columns.
 *
 * <pre>
 * bits       31           30..28       27..24           23..16  15..8   7..0
 *            stores real  stored size  result register  third   second  first
 * </pre>
 *
 * <p>The low bits of a column's byte are its size, which is 1 more than log₂ of its width, or 0 if there is no such column. Its top bits
 * are its reach, which says what element each position reads.
 */
public final class Layout {
    public static final int COLUMNS = 3;

    public static final int SIZE = 7;

    /** The size of a column of bytes in which all but 0 are true. */
    public static final int BOOLEAN = 5;

    public static final int SIGNED = 8;

    /** It is read as a real number too. */
    public static final int REAL = 16;

    public static final int REACH = 7 << 5;

    /** Each position reads the element before its own. */
    public static final int PREVIOUS = 1 << 5;

    /** Every position reads the first element. */
    public static final int SINGLE = 2 << 5;

    /** Each position is divided by the column's {@link FormulaSlot#PERIODS period}, and reads the element at the quotient. */
    public static final int QUOTIENT = 3 << 5;

    /** The same with the remainder. */
    public static final int REMAINDER = 4 << 5;

    public static final int RESULT_SHIFT = 24;
    public static final int STORED_SHIFT = 28;

    /** The result is a real number, and is stored as a float or a double. */
    public static final int STORES_REAL = 1 << 31;

    private Layout() {}

    static int sizeOf(int width) {
        return Integer.numberOfTrailingZeros(width) + 1;
    }

    /** The width in bytes of the column that the result is stored in. */
    public static int storedWidth(int layout) {
        return (1 << ((layout >> STORED_SHIFT) & SIZE)) >> 1;
    }
}
