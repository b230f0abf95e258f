package io.winnow.formats.parquet;

import io.winnow.formats.table.Names;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.arrow.vector.BaseFixedWidthVector;
import org.apache.arrow.vector.BaseIntVector;
import org.apache.arrow.vector.BitVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.FixedSizeBinaryVector;
import org.apache.arrow.vector.VariableWidthFieldVector;
import org.apache.arrow.vector.complex.FixedSizeListVector;
import org.apache.arrow.vector.complex.LargeListVector;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.parquet.column.ColumnWriteStore;
import org.apache.parquet.column.ColumnWriter;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;

/** Writes the values of a vector, one after another, to the leaves of a {@link Part}. It is the reverse of {@link Assembler}. */
final class Shredder {
    private static final int MILLIS_PER_SECOND = 1000;
    private static final long MILLIS_PER_DAY = Duration.ofDays(1).toMillis();

    private final Part part;
    private final @Nullable FieldVector indices;
    private final FieldVector values;
    private final ArrowType type;
    private final List<ColumnWriter> leaves;
    private final List<Shredder> children = new ArrayList<>();

    Shredder(Part part, FieldVector vector, DictionaryProvider dictionaries, ColumnWriteStore store) {
        this.part = part;
        DictionaryEncoding encoding = vector.getField().getDictionary();
        indices = encoding == null ? null : vector;
        values = encoding == null
                ? vector
                : dictionaries.lookup(encoding.getId()).getVector();
        type = values.getField().getType();
        leaves = part.leaves().stream().map(store::getColumnWriter).toList();
        for (Part child : part.children()) {
            children.add(new Shredder(child, values.getChildrenFromFields().get(children.size()), dictionaries, store));
        }
    }

    void write(int row, int repetition) {
        int index =
                indices == null ? row : indices.isNull(row) ? -1 : (int) ((BaseIntVector) indices).getValueAsLong(row);
        if (index < 0 || values.isNull(index)) {
            if (!part.nullable()) {
                throw new UnsupportedOperationException("%s holds a null, but its schema allows none"
                        .formatted(Names.shown(part.type().getName())));
            }
            leaves.forEach(leaf -> leaf.writeNull(repetition, part.definition() - 1));
            return;
        }
        switch (part.kind()) {
            case LEAF -> writeValue(index, leaves.getFirst(), repetition, part.definition());
            case STRUCT -> children.forEach(child -> child.write(index, repetition));
            case LIST, MAP -> writeList(index, repetition);
        }
    }

    private void writeList(int index, int repetition) {
        int start = offset(index);
        int end = offset(index + 1);
        if (start == end) {
            leaves.forEach(leaf -> leaf.writeNull(repetition, part.definition()));
        }
        for (int element = start; element < end; element++) {
            children.getFirst().write(element, element == start ? repetition : part.repetition());
        }
    }

    private int offset(int index) {
        return switch (values) {
            case FixedSizeListVector lists -> index * lists.getListSize();
            case LargeListVector lists ->
                Math.toIntExact(lists.getOffsetBuffer().getLong((long) index * Long.BYTES));
            default -> values.getOffsetBuffer().getInt((long) index * Integer.BYTES);
        };
    }

    private void writeValue(int index, ColumnWriter leaf, int repetition, int definition) {
        PrimitiveType stored = part.type().asPrimitiveType();
        switch (stored.getPrimitiveTypeName()) {
            case BOOLEAN -> leaf.write(((BitVector) values).get(index) != 0, repetition, definition);
            case INT32 -> leaf.write((int) integer(index), repetition, definition);
            case INT64 -> leaf.write(integer(index), repetition, definition);
            case FLOAT -> leaf.write(Float.intBitsToFloat((int) bits(index)), repetition, definition);
            case DOUBLE -> leaf.write(Double.longBitsToDouble(bits(index)), repetition, definition);
            case INT96 ->
                leaf.write(Int96.of(bits(index), ((ArrowType.Timestamp) type).getUnit()), repetition, definition);
            case BINARY, FIXED_LEN_BYTE_ARRAY ->
                leaf.write(Binary.fromConstantByteArray(bytes(index, stored)), repetition, definition);
        }
    }

    private long bits(int index) {
        return Bits.get((BaseFixedWidthVector) values, index);
    }

    private long integer(int index) {
        return switch (type) {
            case ArrowType.Int _ -> ((BaseIntVector) values).getValueAsLong(index);
            case ArrowType.Decimal _ -> unscaled(index).longValueExact();
            case ArrowType.Date date
            when date.getUnit() == DateUnit.MILLISECOND -> Math.toIntExact(Math.floorDiv(bits(index), MILLIS_PER_DAY));
            case ArrowType.Time time
            when time.getUnit() == TimeUnit.SECOND -> Math.multiplyExact((int) bits(index), MILLIS_PER_SECOND);
            case ArrowType.Timestamp stamp
            when stamp.getUnit() == TimeUnit.SECOND -> Math.multiplyExact(bits(index), MILLIS_PER_SECOND);
            default -> bits(index);
        };
    }

    private BigInteger unscaled(int index) {
        return ((BigDecimal) values.getObject(index)).unscaledValue();
    }

    private byte[] bytes(int index, PrimitiveType stored) {
        if (values instanceof VariableWidthFieldVector bytes) {
            return bytes.get(index);
        } else if (values instanceof FixedSizeBinaryVector bytes) {
            return bytes.get(index);
        } else if (type instanceof ArrowType.FloatingPoint) {
            return new byte[] {(byte) bits(index), (byte) (bits(index) >> Byte.SIZE)};
        }
        byte[] shortest = unscaled(index).toByteArray();
        return stored.getPrimitiveTypeName() == PrimitiveTypeName.BINARY
                ? shortest
                : signExtended(shortest, stored.getTypeLength());
    }

    private static byte[] signExtended(byte[] number, int length) {
        if (number.length > length) {
            throw new ArithmeticException("a decimal has more digits than its type");
        }
        byte[] wide = new byte[length];
        Arrays.fill(wide, (byte) (number[0] < 0 ? -1 : 0));
        System.arraycopy(number, 0, wide, length - number.length, number.length);
        return wide;
    }
}
