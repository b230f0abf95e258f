package io.winnow.cli;

import io.winnow.arrow.ArrowTable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;
import org.apache.arrow.compression.CommonsCompressionFactory;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.OutOfMemoryException;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.Dictionary;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.ipc.ArrowFileReader;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.ArrowStreamReader;

/** All the batches of an Arrow IPC file or stream as one root. Copying them reads every value, which finds any damage. */
final class ArrowBatches implements AutoCloseable {
    private final BufferAllocator allocator = new RootAllocator();
    private final ArrowReader reader;
    private final VectorSchemaRoot root;

    /** A copy of each dictionary as the last batch saw it. */
    private final Map<Long, List<Object>> seen = new HashMap<>();

    ArrowBatches(InputFile file, TableFormat format, DoubleConsumer progress) throws IOException {
        FileChannel channel = file.open();
        reader = format == TableFormat.ARROW
                ? new ArrowFileReader(channel, allocator, CommonsCompressionFactory.INSTANCE)
                : new ArrowStreamReader(channel, allocator, CommonsCompressionFactory.INSTANCE);
        try {
            VectorSchemaRoot batch = reader.getVectorSchemaRoot();
            root = VectorSchemaRoot.create(batch.getSchema(), allocator);
            root.allocateNew();
            // While it has no rows, so that a type that cannot be loaded is named.
            ArrowTable.append(batch, root);
            while (reader.loadNextBatch()) {
                requireDictionariesOnlyGrow(format);
                ArrowTable.append(batch, root);
                progress.accept((double) channel.position() / channel.size());
            }
        } catch (IOException | RuntimeException | OutOfMemoryError | StackOverflowError e) {
            channel.close();
            String reason = e instanceof OutOfMemoryError || e instanceof OutOfMemoryException
                    ? "it is damaged, or larger than the memory"
                    : e instanceof UnsupportedOperationException
                                    || String.valueOf(e.getMessage()).contains("only supports")
                            ? String.valueOf(e.getMessage())
                            : "it is truncated or damaged";
            throw new IOException("cannot read " + file + " as Arrow: " + reason, e);
        }
    }

    /** Only a stream can replace a dictionary, which would change the meaning of the indices read so far. */
    private void requireDictionariesOnlyGrow(TableFormat format) throws IOException {
        for (Map.Entry<Long, Dictionary> dictionary :
                reader.getDictionaryVectors().entrySet()) {
            FieldVector vector = dictionary.getValue().getVector();
            if (format == TableFormat.ARROW_STREAM || !seen.containsKey(dictionary.getKey())) {

                List<Object> now = IntStream.range(0, vector.getValueCount())
                        .mapToObj(vector::getObject)
                        .toList();
                List<Object> before = Objects.requireNonNullElse(seen.put(dictionary.getKey(), now), List.of());
                if (before.size() > now.size()
                        || !IntStream.range(0, before.size())
                                .allMatch(i -> Objects.deepEquals(before.get(i), now.get(i)))) {
                    throw new UnsupportedOperationException(
                            "it replaces a dictionary between batches; write it with unified dictionaries");
                }
            }
        }
    }

    VectorSchemaRoot root() {
        return root;
    }

    DictionaryProvider dictionaries() {
        return reader;
    }

    BufferAllocator allocator() {
        return allocator;
    }

    @Override
    public void close() {
        try (allocator;
                reader) {
            root.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
