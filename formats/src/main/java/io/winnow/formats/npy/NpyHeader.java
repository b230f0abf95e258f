package io.winnow.formats.npy;

import io.winnow.ColumnType;
import io.winnow.Shape;
import io.winnow.formats.file.InputFile;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The header of a NumPy {@code .npy} file, versions 1 to 3.
 *
 * @param half whether it holds float16, which is {@code FLOAT32} in memory
 * @param dimensions one to three
 */
public record NpyHeader(ColumnType type, boolean half, ByteOrder order, boolean fortran, List<Integer> dimensions) {
    static final String MAGIC = "\u0093NUMPY";
    private static final int ALIGNMENT = 64;

    /** NumPy's own limit, far above what a plain type needs. */
    private static final int LONGEST = 10_000;

    private static final Pattern DESCR =
            Pattern.compile("['\"]descr['\"]\\s*:\\s*(?:['\"]([<>|=]?)([^'\"]*)['\"]|\\[)");
    private static final Pattern FORTRAN = Pattern.compile("['\"]fortran_order['\"]\\s*:\\s*(True|False)");
    private static final Pattern SHAPE = Pattern.compile("['\"]shape['\"]\\s*:\\s*\\(([\\d\\s,L]*)\\)");

    /** Reads the header, and leaves the file at the data. */
    static NpyHeader read(FileChannel file, InputFile path) throws IOException {
        byte[] start = InputFile.read(file, 0, MAGIC.length() + 2 + Integer.BYTES);
        if (start.length == 0
                || !MAGIC.startsWith(text(Arrays.copyOf(start, Math.min(start.length, MAGIC.length()))))) {
            String hint = start.length == 0
                    ? ": it is empty"
                    : text(start).startsWith("PK") ? ": it is an archive, such as .npz" : "";
            throw new IOException(path + " is not a .npy file" + hint);
        }
        if (start.length < MAGIC.length() + 2 + Integer.BYTES) {
            throw new IOException(path + " is truncated: it ends within its header");
        }
        ByteBuffer fields =
                ByteBuffer.wrap(start).order(ByteOrder.LITTLE_ENDIAN).position(MAGIC.length());
        int version = Byte.toUnsignedInt(fields.get());
        if (version < 1 || version > 3 || fields.get() != 0) {
            throw new IOException(path + " is of a .npy version other than 1.0, 2.0 and 3.0");
        }
        long length = version == 1 ? Short.toUnsignedInt(fields.getShort()) : Integer.toUnsignedLong(fields.getInt());
        if (fields.position() + length > file.size()) {
            throw new IOException(path + " is truncated: it ends within its header");
        } else if (length > LONGEST) {
            throw new IOException(path + " has a header of " + length + " bytes, and the limit is " + LONGEST);
        }
        return parse(text(InputFile.read(file, fields.position(), (int) length)), path);
    }

    private static NpyHeader parse(String dictionary, InputFile path) throws IOException {
        Matcher descr = DESCR.matcher(dictionary);
        Matcher fortran = FORTRAN.matcher(dictionary);
        Matcher shape = SHAPE.matcher(dictionary);
        if (!descr.find() || !fortran.find() || !shape.find()) {
            throw new IOException(path + " has a damaged header: it must give descr, fortran_order and shape");
        }
        String code = Objects.requireNonNullElse(descr.group(2), "structured");
        boolean half = NpyTypes.HALF.contains(code);
        ColumnType type = (half ? Optional.of(ColumnType.FLOAT32) : NpyTypes.named(code))
                .orElseThrow(() -> new IOException(
                        "%s has the dtype '%s', but must hold integers, floats of up to 64 bits, or bool"
                                .formatted(path, code)));
        List<BigInteger> sizes = Pattern.compile("\\d+")
                .matcher(shape.group(1))
                .results()
                .map(size -> new BigInteger(size.group()))
                .toList();
        if (sizes.isEmpty() || sizes.size() > 3) {
            throw new IOException("%s has %d dimensions, but must have 1 to 3".formatted(path, sizes.size()));
        }
        BigInteger extent = sizes.stream().map(BigInteger.ONE::max).reduce(BigInteger.ONE, BigInteger::multiply);
        if (extent.compareTo(BigInteger.valueOf(Shape.MAX_LENGTH)) > 0) {
            throw new IOException("%s has the shape %s, and a column holds up to %d elements"
                    .formatted(path, sizes, Shape.MAX_LENGTH));
        }
        ByteOrder order = switch (descr.group(1)) {
            case "<" -> ByteOrder.LITTLE_ENDIAN;
            case ">" -> ByteOrder.BIG_ENDIAN;
            default -> ByteOrder.nativeOrder();
        };
        return new NpyHeader(
                type,
                half,
                order,
                fortran.group(1).equals("True"),
                sizes.stream().map(BigInteger::intValue).toList());
    }

    /** The type of the bits that the file holds. */
    ColumnType stored() {
        return half ? ColumnType.UINT16 : type;
    }

    public boolean isMatrix() {
        return dimensions.size() == 2;
    }

    public Shape shape() {
        return switch (dimensions.size()) {
            case 1 -> Shape.of(dimensions.getFirst());
            case 2 -> Shape.of(dimensions.getFirst(), dimensions.getLast());
            default -> new Shape(dimensions.get(0), dimensions.get(1), dimensions.get(2));
        };
    }

    /** This header as version 1.0, as NumPy lays it out. */
    byte[] bytes() {
        String dictionary = "{'descr': '%s%s', 'fortran_order': %s, 'shape': (%s), }"
                .formatted(
                        type.byteSize() == 1 ? "|" : order.equals(ByteOrder.BIG_ENDIAN) ? ">" : "<",
                        half ? NpyTypes.HALF.getFirst() : NpyTypes.code(type),
                        fortran ? "True" : "False",
                        dimensions.stream()
                                .map(String::valueOf)
                                .collect(Collectors.joining(", ", "", dimensions.size() == 1 ? "," : "")));
        int before = MAGIC.length() + 2 + Short.BYTES;
        String padded = dictionary + " ".repeat(ALIGNMENT - 1 - (before + dictionary.length()) % ALIGNMENT) + "\n";
        return (MAGIC + (char) 1 + (char) 0 + (char) (padded.length() & 0xFF) + (char) (padded.length() >> 8) + padded)
                .getBytes(StandardCharsets.ISO_8859_1);
    }

    private static String text(byte[] bytes) {
        return new String(bytes, StandardCharsets.ISO_8859_1);
    }
}
