package io.winnow.arrow;

import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.Dictionary;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.apache.arrow.vector.util.DictionaryUtility;
import org.jspecify.annotations.Nullable;

/**
 * All the batches of a reader as one root, with dictionaries of its own. A stream may replace a dictionary between
 * batches, so each dictionary here holds the values of all its versions, and the indices are renumbered to match.
 *
 * {@snippet :
 * try (JoinedBatches all = JoinedBatches.read(reader, allocator)) {
 *     ArrowTable flights = ArrowTable.of(all.root(), all);
 * }
 * }
 */
public final class JoinedBatches implements DictionaryProvider, AutoCloseable {
    private final VectorSchemaRoot root;
    private final Map<Long, JoinedDictionary> dictionaries = new HashMap<>();
    private final JoinedLabels labels;

    private JoinedBatches(Schema schema, BufferAllocator allocator) {
        root = VectorSchemaRoot.create(schema, allocator);
        labels = new JoinedLabels(allocator);
    }

    /**
     * Copies the batches that a reader has left. The caller closes the result, which no longer needs the reader.
     *
     * @throws IllegalArgumentException if an index lies outside its dictionary
     * @throws UnsupportedOperationException for the types that {@link ArrowTable#append} refuses, if the versions of a
     *     dictionary have more values than its indices can number, or if those of an ordered one disagree
     */
    public static JoinedBatches read(ArrowReader reader, BufferAllocator allocator) throws IOException {
        Schema schema = reader.getVectorSchemaRoot().getSchema();
        schema.getFields().forEach(field -> Vectors.requireMovable(field, field));
        JoinedBatches joined = new JoinedBatches(schema, allocator);
        try {
            joined.root.getFieldVectors().forEach(Vectors::allocateEmpty);
            reader.getDictionaryVectors()
                    .forEach((id, source) ->
                            joined.dictionaries.put(id, new JoinedDictionary(source, joined.dictionaries, allocator)));
            joined.copy(reader);
            return joined;
        } catch (IOException | RuntimeException | Error e) {
            joined.close();
            throw e;
        }
    }

    /**
     * Adds the batches of one more reader, such as that of another part of the table. Pandas range indices that label the parts' rows become a last vector.
     * If the columns differ, nothing has changed. After any other failure, only closing is safe.
     *
     * @throws UnsupportedOperationException if its columns differ in name, order or type, or allow nulls where the first's do not
     */
    public void append(ArrowReader reader) throws IOException {
        List<Field> ours = inFull(root, this);
        List<Field> theirs = inFull(reader.getVectorSchemaRoot(), reader);
        for (int i = 0; i < Math.max(ours.size(), theirs.size()); i++) {
            if (i >= Math.min(ours.size(), theirs.size())
                    || !Objects.equals(ours.get(i).getName(), theirs.get(i).getName())
                    || !holds(ours.get(i), theirs.get(i))) {
                throw new UnsupportedOperationException(
                        "its column %d is %s, but that of the first part is %s, so they are not one table: write the parts with the same columns and types"
                                .formatted(
                                        i + 1,
                                        i < theirs.size() ? theirs.get(i) : "missing",
                                        i < ours.size() ? ours.get(i) : "missing"));
            }
        }
        dictionaries.forEach((id, joined) -> joined.follow(reader.lookup(id)));
        int before = root.getRowCount();
        if (labels.isEmpty()) {
            labels.add(root.getSchema(), before);
        }
        copy(reader);
        labels.add(reader.getVectorSchemaRoot().getSchema(), root.getRowCount() - before);
    }

    /** With the types of their values, where they are dictionary-encoded. */
    private static List<Field> inFull(VectorSchemaRoot root, DictionaryProvider dictionaries) {
        return root.getSchema().getFields().stream()
                .map(field -> DictionaryUtility.toMessageFormat(field, dictionaries, new HashSet<>()))
                .toList();
    }

    /** Programs differ in what they call the elements of a list, so only a struct's names count. */
    private static boolean holds(Field ours, Field theirs) {
        return Vectors.haveOneType(ours, theirs)
                && Objects.equals(ours.getDictionary(), theirs.getDictionary())
                && (ours.isNullable() || !theirs.isNullable())
                && IntStream.range(0, ours.getChildren().size()).allMatch(i -> {
                    Field child = ours.getChildren().get(i);
                    Field other = theirs.getChildren().get(i);
                    return holds(child, other)
                            && (!(ours.getType() instanceof ArrowType.Struct)
                                    || Objects.equals(child.getName(), other.getName()));
                });
    }

    private void copy(ArrowReader reader) throws IOException {
        List<FieldVector> encoded =
                root.getFieldVectors().stream().flatMap(Vectors::encodedParts).toList();
        while (reader.loadNextBatch()) {
            int[] before = encoded.stream().mapToInt(FieldVector::getValueCount).toArray();
            ArrowTable.append(reader.getVectorSchemaRoot(), root);
            for (int i = 0; i < before.length; i++) {
                JoinedDictionary.renumber(encoded.get(i), before[i], dictionaries);
            }
        }
    }

    /** The rows of all the batches. It is closed with this, and must be asked for again after an {@link #append}. */
    public VectorSchemaRoot root() {
        return labels.addedTo(root);
    }

    @Override
    public @Nullable Dictionary lookup(long id) {
        JoinedDictionary joined = dictionaries.get(id);
        return joined == null ? null : joined.dictionary();
    }

    @Override
    public Set<Long> getDictionaryIds() {
        return Set.copyOf(dictionaries.keySet());
    }

    @Override
    public void close() {
        labels.close();
        root.close();
        dictionaries.values().forEach(joined -> joined.dictionary().getVector().close());
    }
}
