package io.winnow.formats.arrow;

import io.winnow.arrow.ArrowTable;
import io.winnow.formats.table.TableFormat;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.DoubleConsumer;
import org.apache.arrow.flatbuf.DictionaryBatch;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.RecordBatch;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.Dictionary;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.pojo.Schema;

/** A reader of Arrow IPC files and streams that, unlike Arrow's own, checks each batch before it loads it. */
final class ArrowInput extends ArrowReader {
    /** A file of a few bytes can claim any number of nulls, so there is a limit to those that no data goes with. */
    private static final int MOST_VALUES_WITHOUT_DATA = 1 << 20;

    private final FileChannel channel;
    private final TableFormat format;
    private final ArrowMessages messages;
    private final DoubleConsumer progress;
    private final Set<Long> loadedDictionaries = new HashSet<>();
    private long valuesWithoutData;
    private int batchesRead;

    ArrowInput(FileChannel channel, TableFormat format, BufferAllocator allocator, DoubleConsumer progress)
            throws IOException {
        super(allocator);
        this.channel = channel;
        this.format = format;
        this.progress = progress;
        messages = new ArrowMessages(channel, format);
    }

    Map<String, String> footerMetadata() {
        return messages.footerMetadata();
    }

    @Override
    protected Schema readSchema() {
        return messages.schema().fields();
    }

    @Override
    public boolean loadNextBatch() throws IOException {
        VectorSchemaRoot root = getVectorSchemaRoot();
        for (ArrowMessages.Located next = messages.next(); next != null; next = messages.next()) {
            if (next.message().headerType() == MessageHeader.DictionaryBatch) {
                readDictionary(next, (DictionaryBatch) next.message().header(new DictionaryBatch()));
            } else {
                ArrowDamage.unless(
                        next.message().headerType() == MessageHeader.RecordBatch,
                        () -> "a message is neither a batch nor a dictionary");
                load(next, (RecordBatch) next.message().header(new RecordBatch()), root, "batch " + ++batchesRead);
                progress.accept((double) messages.position() / channel.size());
                return true;
            }
        }
        return false;
    }

    /** A delta adds values to a dictionary. Any other batch replaces them, which only a stream may do. */
    private void readDictionary(ArrowMessages.Located located, DictionaryBatch batch) throws IOException {
        String place = "dictionary " + batch.id();
        Dictionary dictionary = dictionaries.get(batch.id());
        if (dictionary == null) {
            throw new ArrowDamage("no column has " + place);
        }
        boolean first = loadedDictionaries.add(batch.id());
        ArrowDamage.unless(
                first || batch.isDelta() || format == TableFormat.ARROW_STREAM, () -> "it has " + place + " twice");
        FieldVector values = dictionary.getVector();
        if (!batch.isDelta()) {
            values.clear();
        }
        try (VectorSchemaRoot added = VectorSchemaRoot.create(new Schema(List.of(values.getField())), allocator)) {
            load(located, batch.data(), added, place);
            ArrowTable.append(added, VectorSchemaRoot.of(values));
        }
    }

    private void load(ArrowMessages.Located located, RecordBatch batch, VectorSchemaRoot root, String place)
            throws IOException {
        root.clear();
        try (ArrowBuffers buffers = new ArrowBuffers(channel, located, batch, allocator)) {
            ArrowLoader loader =
                    new ArrowLoader(batch, buffers, messages.schema().order(), root.getFieldVectors());
            valuesWithoutData += loader.valuesWithoutData();
            ArrowDamage.unless(
                    valuesWithoutData >= 0 && valuesWithoutData <= MOST_VALUES_WITHOUT_DATA,
                    () -> "it claims more than %d nulls that no data goes with".formatted(MOST_VALUES_WITHOUT_DATA));
            loader.load();
            root.setRowCount((int) batch.length());
        } catch (ArrowDamage e) {
            throw new ArrowDamage(place + ": " + e.getMessage());
        }
    }

    @Override
    public long bytesRead() {
        return messages.position();
    }

    @Override
    protected void closeReadSource() throws IOException {
        channel.close();
    }
}
