package io.winnow.internal.keys;

import io.winnow.ColumnType;
import io.winnow.Direction;

/** The flags that tell {@link LongKeys} how to order raw bits. They are plain ints so that kernels can take them. */
public final class KeyOrder {
    /** Signed integers, ascending: bits are their own keys. */
    public static final int PLAIN = 0;

    public static final int UNSIGNED = 1;
    public static final int FLOATING = 2;
    public static final int DESCENDING = 4;

    /** Only with {@link #FLOATING}: all NaNs get one key, as a stable sort needs. Such keys cannot be decoded. */
    public static final int NANS_TIE = 8;

    static final long LONG_INFINITY = 0x7FF0_0000_0000_0000L;
    static final int INT_INFINITY = 0x7F80_0000;
    static final int LONG_FRACTION_BITS = 52;
    static final int INT_FRACTION_BITS = 23;
    static final long LONG_NAN = 0x7FF8_0000_0000_0000L;
    static final int INT_NAN = 0x7FC0_0000;

    private KeyOrder() {}

    /** The order of a type. */
    public static int of(ColumnType type, Direction direction) {
        int kind = type.isFloating() ? FLOATING : type.isSigned() ? PLAIN : UNSIGNED;
        return direction == Direction.DESCENDING ? kind | DESCENDING : kind;
    }
}
