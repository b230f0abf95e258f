package io.winnow.formats.parquet;

import io.winnow.Shape;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VariableWidthFieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.impl.ColumnReaderImpl;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.io.api.PrimitiveConverter;
import org.jspecify.annotations.Nullable;

/** Reads a Parquet file as Arrow's batches. A damaged file may make it throw any exception, and one that it cannot read {@link UnsupportedOperationException}. */
public final class ParquetInput extends ArrowReader {
    public static final String MAGIC = "PAR1";

    private static final int BATCH = 1 << 16;

    /** The values are taken from the readers, and so never reach a converter. */
    private static final PrimitiveConverter UNUSED = new PrimitiveConverter() {};

    private final MemorySegment file;
    private final boolean longText;
    private final DoubleConsumer progress;
    private final Footer footer;
    private final List<Part> columns;
    private final List<ColumnDescriptor> leaves;
    private final long rowCount;
    private final Iterator<BlockMetaData> rowGroups;
    private final Map<Long, Categories> categories = new HashMap<>();
    private final List<Assembler> assemblers = new ArrayList<>();
    private long rowsLeftInGroup;
    private long rowsRead;

    /**
     * A reader of a mapped file.
     *
     * @param longText whether text is to have offsets of 64 bits, and so may pass 2 GB
     */
    public ParquetInput(MemorySegment file, boolean longText, BufferAllocator allocator, DoubleConsumer progress)
            throws IOException {
        super(allocator);
        this.file = file;
        this.longText = longText;
        this.progress = progress;
        footer = Footer.read(file);
        columns = Part.columnsOf(footer.schema());
        leaves = columns.stream().flatMap(column -> column.leaves().stream()).toList();
        rowGroups = footer.rowGroups().iterator();
        rowCount = footer.rowGroups().stream()
                .mapToLong(BlockMetaData::getRowCount)
                .sum();
        if (rowCount > Shape.MAX_LENGTH) {
            throw new UnsupportedOperationException(
                    "it has %d rows, and the limit is %d".formatted(rowCount, Shape.MAX_LENGTH));
        }
    }

    public Origin origin() {
        return new Origin(
                footer.schema().getFields(),
                footer.hints(),
                footer.rowGroups().stream()
                        .flatMap(group -> group.getColumns().stream())
                        .map(ColumnChunkMetaData::getCodec)
                        .findFirst()
                        .orElse(Origin.NONE.codec),
                !footer.hints().isEmpty());
    }

    @Override
    protected Schema readSchema() {
        ArrowTypes types = new ArrowTypes(longText, this::hasNanos);
        return new Schema(
                IntStream.range(0, columns.size())
                        .mapToObj(i -> types.ofColumn(
                                columns.get(i),
                                footer.hints().isEmpty() ? null : footer.hints().get(i),
                                i))
                        .toList(),
                footer.metadata());
    }

    private boolean hasNanos(ColumnDescriptor leaf) {
        for (BlockMetaData group : footer.rowGroups()) {
            Pages pages = pages(group, leaves.indexOf(leaf));
            ColumnReader reader = new ColumnReaderImpl(leaf, pages, UNUSED, null);
            for (long left = pages.getTotalValueCount(); left > 0; left--, reader.consume()) {
                if (reader.getCurrentDefinitionLevel() == leaf.getMaxDefinitionLevel()
                        && Int96.hasNanos(reader.getBinary())) {
                    return true;
                }
            }
        }
        return false;
    }

    private Pages pages(BlockMetaData group, int leaf) {
        ColumnChunkMetaData chunk = group.getColumns().get(leaf);
        boolean isFlat = leaves.get(leaf).getMaxRepetitionLevel() == 0;
        try {
            if (group.getRowCount() < 0
                    || chunk.getValueCount() < group.getRowCount()
                    || (isFlat && chunk.getValueCount() > group.getRowCount())) {
                throw new IOException(
                        "a column has %d values for %d rows".formatted(chunk.getValueCount(), group.getRowCount()));
            }
            return new Pages(file, chunk);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public boolean loadNextBatch() throws IOException {
        VectorSchemaRoot root = getVectorSchemaRoot();
        if (rowsLeftInGroup == 0) {
            if (!rowGroups.hasNext()) {
                return false;
            }
            start(rowGroups.next(), root);
        }
        int rows = (int) Math.min(BATCH, rowsLeftInGroup);
        root.allocateNew();
        for (Assembler column : assemblers) {
            for (int row = 0; row < rows; row++) {
                column.read(row);
            }
        }
        root.setRowCount(rows);
        rowsLeftInGroup -= rows;
        rowsRead += rows;
        progress.accept((double) rowsRead / rowCount);
        return true;
    }

    private void start(BlockMetaData group, VectorSchemaRoot root) throws IOException {
        assemblers.clear();
        int leaf = 0;
        for (Part column : columns) {
            FieldVector vector = root.getVector(assemblers.size());
            Categories known = categoriesOf(vector.getField());
            List<ColumnReader> readers = new ArrayList<>();
            for (ColumnDescriptor descriptor : column.leaves()) {
                Pages pages = pages(group, leaf++);
                DictionaryPage dictionary = pages.readDictionaryPage();
                if (known != null && dictionary != null) {
                    known.addAll(dictionary, descriptor);
                }
                readers.add(new ColumnReaderImpl(descriptor, pages, UNUSED, null));
            }
            assemblers.add(new Assembler(column, vector, readers, known == null ? null : known::indexOf));
        }
        rowsLeftInGroup = group.getRowCount();
    }

    private @Nullable Categories categoriesOf(Field field) {
        DictionaryEncoding encoding = field.getDictionary();
        return encoding == null
                ? null
                : categories.computeIfAbsent(
                        encoding.getId(),
                        id -> new Categories(
                                (VariableWidthFieldVector) lookup(id).getVector()));
    }

    @Override
    public long bytesRead() {
        return rowCount == 0 ? 0 : (long) ((double) rowsRead / rowCount * file.byteSize());
    }

    @Override
    protected void closeReadSource() {}
}
