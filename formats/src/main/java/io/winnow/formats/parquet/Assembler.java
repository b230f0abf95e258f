package io.winnow.formats.parquet;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToIntFunction;
import org.apache.arrow.vector.BaseFixedWidthVector;
import org.apache.arrow.vector.BitVector;
import org.apache.arrow.vector.Decimal256Vector;
import org.apache.arrow.vector.DecimalVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.FixedSizeBinaryVector;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.VariableWidthFieldVector;
import org.apache.arrow.vector.complex.ListVector;
import org.apache.arrow.vector.complex.StructVector;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;

/** Fills a vector, one value after another, from the leaves of a {@link Part}. */
final class Assembler {
    private final Part part;
    private final FieldVector vector;
    private final List<ColumnReader> leaves;
    private final ColumnReader first;
    private final List<Assembler> children = new ArrayList<>();
    private final @Nullable ToIntFunction<Binary> categories;

    /** @param categories gives a value's index, if the vector is dictionary-encoded */
    Assembler(Part part, FieldVector vector, List<ColumnReader> leaves, @Nullable ToIntFunction<Binary> categories) {
        this.part = part;
        this.vector = vector;
        this.leaves = leaves;
        this.categories = categories;
        first = leaves.getFirst();
        int from = 0;
        for (Part child : part.children()) {
            int to = from + child.leaves().size();
            children.add(new Assembler(
                    child, vector.getChildrenFromFields().get(children.size()), leaves.subList(from, to), null));
            from = to;
        }
    }

    void read(int index) {
        if (first.getCurrentDefinitionLevel() < part.definition()) {
            vector.setNull(index);
            leaves.forEach(ColumnReader::consume);
            return;
        }
        switch (part.kind()) {
            case LEAF -> {
                readValue(index);
                first.consume();
            }
            case STRUCT -> {
                ((StructVector) vector).setIndexDefined(index);
                children.forEach(child -> child.read(index));
            }
            case LIST, MAP -> readList((ListVector) vector, index);
        }
    }

    private void readList(ListVector lists, int index) {
        int start = lists.startNewValue(index);
        int length = 0;
        if (first.getCurrentDefinitionLevel() == part.definition()) {
            leaves.forEach(ColumnReader::consume);
        } else {
            do {
                children.getFirst().read(start + length++);
            } while (first.getCurrentRepetitionLevel() == part.repetition());
        }
        lists.endValue(index, length);
    }

    private void readValue(int index) {
        switch (vector) {
            case IntVector indices
            when categories != null -> indices.setSafe(index, categories.applyAsInt(first.getBinary()));
            case VariableWidthFieldVector bytes ->
                bytes.setSafe(index, first.getBinary().getBytesUnsafe());
            case FixedSizeBinaryVector bytes ->
                bytes.setSafe(index, first.getBinary().getBytesUnsafe());
            case BitVector booleans -> booleans.setSafe(index, first.getBoolean() ? 1 : 0);
            case DecimalVector decimals -> decimals.setBigEndianSafe(index, unscaled());
            case Decimal256Vector decimals -> decimals.setBigEndianSafe(index, unscaled());
            case BaseFixedWidthVector fixed -> Bits.set(fixed, index, bits());
            default -> throw new IllegalArgumentException("a column of nulls has a value");
        }
    }

    private PrimitiveTypeName stored() {
        return first.getDescriptor().getPrimitiveType().getPrimitiveTypeName();
    }

    private byte[] unscaled() {
        boolean isInteger = stored() == PrimitiveTypeName.INT32 || stored() == PrimitiveTypeName.INT64;
        return (isInteger
                        ? BigInteger.valueOf(bits())
                        : new BigInteger(first.getBinary().getBytes()))
                .toByteArray();
    }

    private long bits() {
        return switch (stored()) {
            case INT32 -> first.getInteger();
            case INT64 -> first.getLong();
            case FLOAT -> Float.floatToRawIntBits(first.getFloat());
            case DOUBLE -> Double.doubleToRawLongBits(first.getDouble());
            case INT96 ->
                Int96.count(
                        first.getBinary(),
                        ((ArrowType.Timestamp) vector.getField().getType()).getUnit());
            default -> first.getBinary().get2BytesLittleEndian();
        };
    }
}
