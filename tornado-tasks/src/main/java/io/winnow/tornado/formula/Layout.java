package io.winnow.tornado.formula;

/**
 * How a formula reads its columns and where its result is, as the bits of an int that is compiled into the kernel. One int
 * describes three columns.
 *
 * <pre>
 * bits       30..28       27..24           23..16  15..8   7..0
 *            stored size  result register  third   second  first
 * </pre>
 *
 * <p>The low bits of a column's byte are its size, which is 1 more than log₂ of its width, or 0 if there is no such column.
 */
public final class Layout {
    public static final int COLUMNS = 3;
    public static final int SIZE = 7;
    public static final int SIGNED = 8;

    /** Every byte but 0 is true. */
    public static final int BOOLEAN = 16;

    /** It is read as a real number too. */
    public static final int REAL = 32;

    /** Each position reads the element before its own. */
    public static final int PREVIOUS = 64;

    /** Every position reads the first element. */
    public static final int SINGLE = 128;

    public static final int RESULT_SHIFT = 24;
    public static final int STORED_SHIFT = 28;

    private Layout() {}

    static int sizeOf(int width) {
        return Integer.numberOfTrailingZeros(width) + 1;
    }

    /** The width in bytes of the column that the result is stored in. */
    public static int storedWidth(int layout) {
        return (1 << ((layout >> STORED_SHIFT) & SIZE)) >> 1;
    }
}
