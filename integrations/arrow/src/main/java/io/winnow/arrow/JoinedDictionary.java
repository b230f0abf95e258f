package io.winnow.arrow;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.BaseIntVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.dictionary.Dictionary;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.jspecify.annotations.Nullable;

/** The values of every version that a reader has had of one dictionary, in the order in which they first came. */
final class JoinedDictionary {
    private FieldVector source;
    private final Dictionary joined;
    private final ValueIndex index;
    private final BufferAllocator allocator;

    /** All the dictionaries by id, since the values of this one may hold indices into others. */
    private final Map<Long, JoinedDictionary> all;

    /** For each value of the reader's present version, its position among the joined values. */
    private int[] positions = new int[0];

    /** Whether each of those values has the same position in both, as it has until a dictionary is replaced. */
    private boolean aligned = true;

    /** A reader gives a vector new buffers when it loads it, so one of them tells a version without reading its values. */
    private @Nullable ArrowBuf version;

    JoinedDictionary(Dictionary source, Map<Long, JoinedDictionary> all, BufferAllocator allocator) {
        this.source = source.getVector();
        this.all = all;
        this.allocator = allocator;
        joined = new Dictionary(Vectors.gather(this.source, new int[0], allocator), source.getEncoding());
        index = new ValueIndex(joined.getVector());
    }

    /** Takes its later versions from another reader's dictionary. */
    void follow(Dictionary other) {
        source = other.getVector();
        positions = new int[0];
    }

    Dictionary dictionary() {
        return joined;
    }

    /** Turns indices into the reader's present dictionary into indices into the joined one, from a row to the end. */
    static void renumber(FieldVector encoded, int from, Map<Long, JoinedDictionary> all) {
        JoinedDictionary dictionary =
                requireNonNull(all.get(encoded.getField().getDictionary().getId()));
        dictionary.catchUp(encoded.getName());
        ArrowType.Int type = (ArrowType.Int) encoded.getField().getType();
        int bits = type.getBitWidth() - (type.getIsSigned() ? 1 : 0);
        for (int row = from; row < encoded.getValueCount(); row++) {
            if (!encoded.isNull(row)) {
                int position = dictionary.positions[Vectors.indexAt(encoded, row, dictionary.positions.length)];
                if (Integer.SIZE - Integer.numberOfLeadingZeros(position) > bits) {
                    throw new UnsupportedOperationException(
                            "the dictionaries of %s have more values than its indices of %d bits can number; write it with wider indices"
                                    .formatted(encoded.getName(), type.getBitWidth()));
                }
                ((BaseIntVector) encoded).setWithPossibleTruncate(row, position);
            }
        }
    }

    /** Takes in the values that the reader has loaded since the last call. */
    @SuppressWarnings("ReferenceEquality") // It is the buffer's identity that tells the version.
    private void catchUp(String column) {
        List<ArrowBuf> buffers = source.getFieldBuffers();
        ArrowBuf present = buffers.isEmpty() ? null : buffers.getFirst();
        int count = source.getValueCount();
        int known = present == version && count >= positions.length ? positions.length : 0;
        version = present;
        aligned |= known == 0;
        if (count != positions.length) {
            positions = Arrays.copyOf(positions, count);
        }
        if (known == count) {
            return;
        }
        try (FieldVector fresh =
                Vectors.gather(source, IntStream.range(known, count).toArray(), allocator)) {
            Vectors.encodedParts(fresh).forEach(part -> renumber(part, 0, all));
            for (int row = 0; row < fresh.getValueCount(); row++) {
                positions[known + row] = place(fresh, row, known + row, column);
            }
        }
    }

    /** The position of a value among the joined ones, to which it is added if it is new. */
    private int place(FieldVector fresh, int row, int positionInSource, String column) {
        FieldVector values = joined.getVector();
        int end = values.getValueCount();
        aligned = aligned && (positionInSource == end || index.holdsAt(positionInSource, fresh, row));
        if (!aligned && joined.getEncoding().isOrdered()) {
            throw new UnsupportedOperationException(
                    "the ordered dictionary of %s is replaced by another, which leaves their common order open; write it with one dictionary"
                            .formatted(column));
        }
        int position = aligned ? positionInSource : index.find(fresh, row).orElse(end);
        if (position == end) {
            Vectors.copy(fresh, row, values, end);
            values.setValueCount(end + 1);
        }
        return position;
    }
}
