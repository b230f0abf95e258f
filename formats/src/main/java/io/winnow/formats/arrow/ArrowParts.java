package io.winnow.formats.arrow;

import io.winnow.arrow.JoinedBatches;
import io.winnow.formats.file.InputFile;
import io.winnow.formats.parquet.Origin;
import io.winnow.formats.parquet.ParquetInput;
import io.winnow.formats.table.TableFormat;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import java.nio.channels.FileChannel;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.DoubleConsumer;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.OutOfMemoryException;
import org.apache.arrow.vector.complex.AbstractStructVector;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.util.OversizedAllocationException;
import org.jspecify.annotations.Nullable;

/** Reads one or more Arrow or Parquet files as one table. The first gives it its metadata. */
public final class ArrowParts implements AutoCloseable {
    static {
        // By default Arrow keeps only the last of a struct's fields that have one name.
        System.setProperty("arrow.struct.conflict.policy", AbstractStructVector.ConflictPolicy.CONFLICT_APPEND.name());
    }

    private final BufferAllocator allocator;
    private @Nullable JoinedBatches batches;
    private Map<String, String> footerMetadata = Map.of();
    private Origin origin = Origin.NONE;

    /** It closes the allocator with itself. */
    public ArrowParts(List<InputFile> files, TableFormat target, BufferAllocator allocator, DoubleConsumer progress)
            throws IOException {
        this.allocator = allocator;
        try {
            // Only an Arrow file shows how wide the offsets of its text are, and the parts must agree in that.
            boolean longText = target.isText() || target == TableFormat.PARQUET;
            for (InputFile file : files) {
                longText &= TableFormat.of(file) == TableFormat.PARQUET;
            }
            for (int i = 0; i < files.size(); i++) {
                int done = i;
                read(files.get(i), longText, share -> progress.accept((done + share) / files.size()));
            }
        } catch (IOException | RuntimeException e) {
            close();
            throw e;
        }
    }

    private void read(InputFile file, boolean longText, DoubleConsumer progress) throws IOException {
        TableFormat format = TableFormat.of(file);
        if (format == TableFormat.PARQUET) {
            MemorySegment content = file.map();
            try (ParquetInput input = new ParquetInput(content, longText, allocator, progress)) {
                origin = batches == null ? input.origin() : origin;
                add(input);
            } catch (IOException | RuntimeException e) {
                throw new IOException("cannot read " + file + " as Parquet: " + reason(e), e);
            }
            return;
        }
        try (FileChannel channel = file.open();
                ArrowInput input = new ArrowInput(channel, format, allocator, progress)) {
            footerMetadata = batches == null ? input.footerMetadata() : footerMetadata;
            add(input);
        } catch (ArrowDamage | RuntimeException e) {
            throw new IOException("cannot read " + file + " as Arrow: " + reason(e), e);
        }
    }

    private void add(ArrowReader reader) throws IOException {
        if (batches == null) {
            batches = JoinedBatches.read(reader, allocator);
        } else {
            batches.append(reader);
        }
    }

    private static String reason(Throwable e) {
        String damaged = "it is truncated or damaged (%s); write or copy it again";
        return switch (e) {
            case UnsupportedOperationException _ when e.getMessage() != null -> String.valueOf(e.getMessage());
            case OutOfMemoryException _ -> "it is larger than the memory";
            case OversizedAllocationException _ ->
                "a column has more than 2 GB of text or bytes; write it as large_string or large_binary";
            case UncheckedIOException unchecked -> reason(Objects.requireNonNull(unchecked.getCause()));
            // Thrift wraps its own faults, in words that mean nothing to a user.
            case IOException _ when e.getCause() != null -> damaged.formatted("its metadata cannot be decoded");
            case IOException _, IllegalArgumentException _
            when e.getMessage() != null -> damaged.formatted(e.getMessage());
            // The decoders follow any offset that they find, and fail in whatever way that leads to.
            default -> damaged.formatted("it cannot be decoded");
        };
    }

    JoinedBatches batches() {
        return Objects.requireNonNull(batches);
    }

    /** That of an Arrow file. */
    Map<String, String> footerMetadata() {
        return footerMetadata;
    }

    Origin origin() {
        return origin;
    }

    @Override
    public void close() {
        try (allocator) {
            if (batches != null) {
                batches.close();
            }
        }
    }
}
