package io.winnow.formats.npy;

import io.winnow.ColumnType;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** NumPy's names for the types of columns. */
public final class NpyTypes {
    /** No column has this type. */
    static final List<String> HALF = List.of("f2", "e", "float16", "half");

    private NpyTypes() {}

    /** The kind and the size in bytes, such as {@code f8}, which is how NumPy itself writes a type. */
    public static String code(ColumnType type) {
        return spellings(type).getFirst();
    }

    /** The type for a dtype without its byte order. Other programs write any spelling that NumPy reads. */
    static Optional<ColumnType> named(String dtype) {
        return Stream.of(ColumnType.values())
                .filter(type -> spellings(type).contains(dtype))
                .findFirst();
    }

    /** C's {@code long} has 8 bytes here. A file from a system where it has 4 is too short for its shape, and is refused. */
    private static List<String> spellings(ColumnType type) {
        return switch (type) {
            case BOOLEAN -> List.of("b1", "?", "bool");
            case INT8 -> List.of("i1", "b", "int8", "byte");
            case UINT8 -> List.of("u1", "B", "uint8", "ubyte");
            case INT16 -> List.of("i2", "h", "int16", "short");
            case UINT16 -> List.of("u2", "H", "uint16", "ushort");
            case INT32 -> List.of("i4", "i", "int32", "intc");
            case UINT32 -> List.of("u4", "I", "uint32", "uintc");
            case INT64 -> List.of("i8", "q", "l", "int64", "int", "long", "longlong");
            case UINT64 -> List.of("u8", "Q", "L", "uint64", "uint", "ulong", "ulonglong");
            case FLOAT32 -> List.of("f4", "f", "float32", "single");
            case FLOAT64 -> List.of("f8", "d", "float64", "float", "double");
        };
    }
}
