package io.winnow;

import io.winnow.internal.memory.Elements;
import io.winnow.internal.step.Buffer;
import io.winnow.spi.Executable;

/** An input or output of a pipeline: the column that the caller sees, and the one that the backend uses. */
final class Port {
    private final Buffer buffer;
    private final Column column;
    private final boolean bound;

    /** The caller's column itself, unless the backend cannot use that. */
    private final Column staging;

    /** The version of the values that the device has, and how many of them. */
    private long uploadedVersion = -1;

    private int uploadedLength;
    private boolean isConstant;

    private Port(Buffer buffer, Column column, boolean bound, Column staging) {
        this.buffer = buffer;
        this.column = column;
        this.bound = bound;
        this.staging = staging;
    }

    static Port owning(Buffer buffer) {
        Column column = Column.allocate(buffer.type(), buffer.capacity()).lend();
        column.storage().hold();
        return new Port(buffer, column, false, column);
    }

    static Port boundTo(Buffer buffer, Column column, boolean direct) {
        column.requireOpen(buffer.name());
        Column staging = direct ? column : Column.allocate(buffer.type(), buffer.capacity());
        column.storage().hold();
        return new Port(buffer, column, true, staging);
    }

    Buffer buffer() {
        return buffer;
    }

    Column column() {
        return column;
    }

    /** Whether the column is the caller's, and not the pipeline's own. */
    boolean isBound() {
        return bound;
    }

    Column staging() {
        return staging;
    }

    /** Has this input uploaded only once, even if its memory could be written unseen. */
    void neverChanges() {
        isConstant = true;
    }

    /** Readies the column for a run that reads or writes it, or throws if the run could not use it. */
    void prepare(boolean writing) {
        column.requireOpen(buffer.name());
        column.storage().requireFree(column.rawMemory(), writing);
        if (!column.rawMemory().isAccessibleBy(Thread.currentThread())) {
            throw new IllegalStateException(buffer.name() + " is in memory that is confined to another thread");
        }
        if (bound) {
            // It may be, or be part of, an output that another pipeline has yet to download.
            column.storage().beforeRead();
        }
    }

    /** The shape of this input now, which must be within its capacity. */
    Shape inputShape() {
        prepare(false);

        Shape shape = column.shape();
        if (!holds(shape)) {
            throw new IllegalArgumentException("%s has the shape %s, which does not fit its capacity of %s"
                    .formatted(buffer.name(), shape, buffer.capacity()));
        }
        return shape;
    }

    boolean holds(Shape shape) {
        Shape capacity = buffer.capacity();
        return shape.rows() <= capacity.rows()
                && shape.columns() <= capacity.columns()
                && shape.channels() == capacity.channels();
    }

    /** Readies this input for the CPU, and returns how many elements that moved. */
    int stage() {
        column.storage().beforeRead();
        return copy(column, staging, column.length());
    }

    /** Readies this input for a device, and returns how many elements that moved. The length may grow without a write. */
    int upload(Executable executable) {
        long version = isConstant ? 0 : column.storage().version();
        if (column.length() == 0 || (version == uploadedVersion && column.length() <= uploadedLength)) {
            return 0;
        }
        stage();
        int moved = executable.upload(buffer, column.length());
        uploadedVersion = version;
        uploadedLength = isStaged() ? column.length() : moved;
        return moved;
    }

    /** Notes that the device has so many of this input's values, as they are now. */
    void isOnDevice(int length) {
        uploadedVersion = column.storage().version();
        uploadedLength = length;
    }

    int lengthOnDevice() {
        return uploadedLength;
    }

    /** Whether an output can wait for its download until it is read. Only memory that is read through Winnow can. */
    boolean isLazy() {
        return !bound && !column.storage().isExposed();
    }

    /** Hands over an output that is still to be downloaded. */
    void promise(Runnable download) {
        column.storage().changed(download);
    }

    /** Hands over an output that has been downloaded, and returns how many elements the host copied. */
    int deliver(int length) {
        int copied = copy(staging, column, length);
        column.storage().changed(null);
        return copied;
    }

    /** Makes reading an output throw until the next run succeeds. The caller's own column keeps its old values. */
    void withhold() {
        if (!bound) {
            column.storage().changed(() -> {
                throw new IllegalStateException(buffer.name() + " has no values, since the last run failed");
            });
        }
    }

    private boolean isStaged() {
        return !staging.equals(column);
    }

    private int copy(Column from, Column to, int length) {
        if (!isStaged()) {
            return 0;
        }
        Elements.copy(from.rawMemory(), 0, to.rawMemory(), 0, length, buffer.width());
        return length;
    }

    void close() {
        column.storage().release();
        if (isStaged() || !bound) {
            staging.storage().close();
        }
    }
}
