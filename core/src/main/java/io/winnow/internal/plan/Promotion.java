package io.winnow.internal.plan;

import static io.winnow.ColumnType.BOOLEAN;
import static io.winnow.ColumnType.FLOAT32;
import static io.winnow.ColumnType.FLOAT64;
import static io.winnow.ColumnType.INT16;
import static io.winnow.ColumnType.INT32;
import static io.winnow.ColumnType.INT64;
import static io.winnow.ColumnType.INT8;
import static io.winnow.ColumnType.UINT16;
import static io.winnow.ColumnType.UINT32;
import static io.winnow.ColumnType.UINT64;
import static io.winnow.ColumnType.UINT8;

import io.winnow.ColumnType;
import java.math.BigInteger;
import java.util.List;

/** The type in which values of two types meet, by NumPy's rules. */
public final class Promotion {
    private static final List<ColumnType> BY_WIDTH =
            List.of(BOOLEAN, INT8, UINT8, INT16, UINT16, INT32, UINT32, INT64, UINT64, FLOAT32, FLOAT64);

    private Promotion() {}

    /** The narrowest type that holds every value of both, or {@code FLOAT64} if none does. */
    public static ColumnType of(ColumnType a, ColumnType b) {
        return BY_WIDTH.stream()
                .filter(type -> holds(type, a) && holds(type, b))
                .findFirst()
                .orElse(FLOAT64);
    }

    /** A number takes the column's type, unless it is of a higher kind: floating beside integers, or any number beside booleans. */
    public static ColumnType of(ColumnType column, Number number) {
        if (typeOf(number).isFloating()) {
            return column.isFloating() ? column : FLOAT64;
        }
        return column == BOOLEAN ? INT64 : column;
    }

    /** The type of a number on its own, which is that of its Java type. */
    public static ColumnType typeOf(Number number) {
        return switch (number) {
            case Byte _ -> INT8;
            case Short _ -> INT16;
            case Integer _ -> INT32;
            case Long _, BigInteger _ -> INT64;
            case Float _ -> FLOAT32;
            default -> FLOAT64;
        };
    }

    private static boolean holds(ColumnType wide, ColumnType narrow) {
        if (wide == narrow || narrow == BOOLEAN) {
            return true;
        }
        return wide.byteSize() > narrow.byteSize()
                && (wide.isSigned() || !narrow.isSigned())
                && (wide.isFloating() || !narrow.isFloating());
    }
}
