package io.winnow;

import static io.winnow.ColumnType.BOOLEAN;
import static io.winnow.ColumnType.FLOAT32;
import static io.winnow.ColumnType.FLOAT64;
import static io.winnow.ColumnType.INT16;
import static io.winnow.ColumnType.INT32;
import static io.winnow.ColumnType.INT64;
import static io.winnow.ColumnType.INT8;
import static io.winnow.ColumnType.UINT16;
import static io.winnow.ColumnType.UINT64;
import static java.util.Objects.checkFromToIndex;
import static java.util.Objects.checkIndex;
import static java.util.Objects.requireNonNull;

import io.winnow.internal.memory.Elements;
import io.winnow.internal.memory.HostBuffer;
import io.winnow.internal.step.Checks;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A typed array, in native byte order. It uses the first {@link #length()} elements of its {@link #capacity()}.
 *
 * <p>{@code of} wraps the caller's memory without a copy. {@link #allocate} takes off-heap memory, which a GPU reads
 * with no further copy, and which {@link #close()} frees; no other column needs closing.
 *
 * <p>A null never reads as 0. Where the result is floating it reads as NaN, and any other way of reading it throws
 * {@code IllegalArgumentException}: ask {@link #isNull} first, or give nulls a value with {@link #orElse}.
 *
 * <p>Like an array, a column may be read by many threads, and written by many at different positions.
 */
@SuppressWarnings("exports") // Users' modules need not read the nullness annotations.
public final class Column implements AutoCloseable {
    private final ColumnType type;
    private final MemorySegment memory;
    private final Storage storage;
    private final boolean owner;
    private Shape shape;
    private @Nullable Column validity;
    private @Nullable Levels levels;
    private boolean closed;

    /** Whether a pipeline owns this, and is the only one to close it. */
    private boolean lent;

    /** Whether this views only some of another column, whose levels it must then keep. */
    private boolean isPart;

    /** Whether arrays copied to this fill whole rows. The shape alone cannot tell, once there is just one row. */
    private boolean matrix;

    private Column(ColumnType type, MemorySegment memory, Storage storage, boolean owner, Shape shape) {
        this.type = type;
        this.memory = memory;
        this.storage = storage;
        this.owner = owner;
        this.shape = shape;
        this.matrix = !shape.equals(Shape.of(shape.length()));
    }

    /** A new off-heap column of zeros, which the caller closes. */
    public static Column allocate(ColumnType type, int length) {
        return allocate(type, Shape.of(length));
    }

    /** A new off-heap matrix or image of zeros, which the caller closes. */
    public static Column allocate(ColumnType type, Shape shape) {
        Storage storage = Storage.allocate((long) shape.length() * type.byteSize());
        return new Column(type, requireNonNull(storage.hostBuffer()).data(), storage, true, shape);
    }

    static Column onHeap(ColumnType type, Shape shape) {
        return of(type, Elements.onHeap(shape.length(), type.byteSize())).reshape(shape);
    }

    /** Wraps memory of any alignment, which must hold whole elements. */
    public static Column of(ColumnType type, MemorySegment memory) {
        long length = memory.byteSize() / type.byteSize();
        if (memory.byteSize() % type.byteSize() != 0 || length > Shape.MAX_LENGTH) {
            throw new IllegalArgumentException("memory of %d bytes must hold whole %s elements, and at most %d"
                    .formatted(memory.byteSize(), type, Shape.MAX_LENGTH));
        }
        return new Column(type, memory, Storage.foreign(), false, Shape.of((int) length));
    }

    /** Wraps an array as {@code INT8}. */
    public static Column of(byte[] values) {
        return of(INT8, MemorySegment.ofArray(values));
    }

    /** Wraps an array as {@code INT16}. */
    public static Column of(short[] values) {
        return of(INT16, MemorySegment.ofArray(values));
    }

    /** Wraps an array as {@code UINT16}. */
    public static Column of(char[] values) {
        return of(UINT16, MemorySegment.ofArray(values));
    }

    /** Wraps an array as {@code INT32}. */
    public static Column of(int[] values) {
        return of(INT32, MemorySegment.ofArray(values));
    }

    /** Wraps an array as {@code INT64}. */
    public static Column of(long[] values) {
        return of(INT64, MemorySegment.ofArray(values));
    }

    /** Wraps an array as {@code FLOAT32}. */
    public static Column of(float[] values) {
        return of(FLOAT32, MemorySegment.ofArray(values));
    }

    /** Wraps an array as {@code FLOAT64}. */
    public static Column of(double[] values) {
        return of(FLOAT64, MemorySegment.ofArray(values));
    }

    /** Copies an array to a {@code BOOLEAN} column, since Java cannot wrap one. */
    public static Column copyOf(boolean[] values) {
        Column column = onHeap(BOOLEAN, Shape.of(values.length));
        for (int i = 0; i < values.length; i++) {
            column.setBoolean(i, values[i]);
        }
        return column;
    }

    /**
     * Copies the rows of a 2-D array, such as a {@code float[][]}, one after another. If they are equally long the column is a matrix, and
     * otherwise {@link Segments#ofRows} divides it.
     *
     * @param <R> an array of any primitive
     */
    public static <R> Column copyOfRows(R[] rows) {
        return RowArrays.read(rows);
    }

    /** The reverse of {@link #copyOfRows}. It fills the rows of a 2-D array, whose lengths must add up to this column's. */
    public <R> void copyToRows(R[] rows) {
        RowArrays.write(this, rows);
    }

    public ColumnType type() {
        return type;
    }

    public Shape shape() {
        return shape;
    }

    /** How many elements are in use. */
    public int length() {
        return shape.length();
    }

    /** How many elements there is room for. */
    public int capacity() {
        return (int) (memory.byteSize() / type.byteSize());
    }

    /** Changes the shape, and with it the length, to any within the capacity. No value moves. Returns this column. */
    public Column reshape(Shape shape) {
        requireOpen("the column");
        storage.requireFree(memory, true);
        if (shape.length() > capacity()) {
            throw new IllegalArgumentException(
                    "%s elements do not fit in a column whose capacity is %d".formatted(shape, capacity()));
        }
        if (validity != null) {
            validity.reshape(shape);
        }
        this.shape = shape;
        matrix = !shape.equals(Shape.of(shape.length()));
        return this;
    }

    /** Lets this column hold nulls, of which it has none yet, and returns it. Only views made from now on share them. */
    public Column makeNullable() {
        return validity != null
                ? this
                : makeNullable(onHeap(BOOLEAN, Shape.of(capacity())).fillTrue().reshape(shape));
    }

    /** Makes this column null wherever a {@code BOOLEAN} one of its length is false, and returns it. The mask is shared. */
    public Column makeNullable(Column mask) {
        requireOpen("the column");
        if (validity != null || lent) {
            throw new IllegalStateException(
                    lent
                            ? "a pipeline's column is nullable only if its node is: see Flow.nullableInput"
                            : "the column is nullable already");
        }
        if (mask.type != BOOLEAN || mask.isNullable()) {
            throw new IllegalArgumentException(
                    "a validity mask must be BOOLEAN and not nullable, but is " + mask.describe());
        }
        Checks.sameLength("the column", length(), "its mask", mask.length());
        return withValidity(mask.as(BOOLEAN).reshape(shape));
    }

    /** Whether it can hold nulls. */
    public boolean isNullable() {
        return validity != null;
    }

    /** Makes an element of a nullable column null. Setting its value undoes that. */
    public void setNull(int index) {
        if (validity == null) {
            throw new IllegalStateException("the column is not nullable: call makeNullable first");
        }
        validity.setBoolean(index, false);
    }

    /**
     * These values with a number in place of each null, which an integer type must hold exactly: {@code
     * least.orElse(-1).toIntArray()}. The result is a copy on the heap, unless this column is not nullable.
     */
    public Column orElse(Number number) {
        if (levels != null && levels.numbers() != null) {
            return numbers().orElse(number);
        }
        long bits = Elements.bitsOf("the number", requireNonNull(number, "number"), type);
        if (validity == null) {
            return this;
        }
        Column copy = copyToHeap();
        copy.fillNulls(bits);
        return copy.withValidity(null);
    }

    /** A view of this {@code INT32} column that is marked as holding ranks, which then cannot pass for numbers. */
    public Column asRanks(Levels levels) {
        require(type == INT32, "asRanks");
        return as(type).withLevels(requireNonNull(levels, "levels"));
    }

    /** What this column's values stand for, if they are ranks. */
    public Optional<Levels> levels() {
        return Optional.ofNullable(levels);
    }

    /** A view of the elements from {@code from} up to {@code to}, which shares their memory. */
    public Column slice(int from, int to) {
        requireOpen("the column");
        checkFromToIndex(from, to, length());
        long width = type.byteSize();
        MemorySegment part = memory.asSlice(from * width, (to - from) * width);
        Column slice = new Column(type, part, storage, false, Shape.of(to - from));
        slice.isPart = to - from < length();
        return slice.withValidity(validity == null ? null : validity.slice(from, to))
                .withLevels(levels);
    }

    /** A view of the same bits as another type of the same width: {@code Column.of(pixels).as(UINT8)}. */
    public Column as(ColumnType other) {
        requireOpen("the column");
        if (other.byteSize() != type.byteSize()) {
            throw new IllegalArgumentException("%s cannot be viewed as %s: the widths differ".formatted(type, other));
        }
        return new Column(other, memory, storage, false, shape)
                .withValidity(validity)
                .withLevels(other == type ? levels : null);
    }

    /**
     * The memory of the elements in use. Winnow cannot see writes through it, so from now on a GPU pipeline transfers
     * this column in every run.
     *
     * @throws IllegalArgumentException if the column holds a null, which its memory cannot show
     */
    public MemorySegment memory() {
        requireNoNullsFor("memory()");
        storage.expose();
        return forWriting().asSlice(0, (long) length() * type.byteSize());
    }

    /** Whether an element has no value, as the least of an empty segment has none. */
    public boolean isNull(int index) {
        checkIndex(index, length());
        return validity != null && !validity.getBoolean(index);
    }

    /** An element of an integer column, or 0 or 1 for a boolean. A {@code UINT64} gives its bits. A null is refused. */
    public long getLong(int index) {
        require(!type.isFloating(), "getLong");
        requireNotNull(index, "getLong");
        return bits(index);
    }

    /** An element of any column as the nearest double, or NaN for a null. A rank that stands for a number gives that. */
    public double getDouble(int index) {
        if (isNull(index)) {
            return Double.NaN;
        }
        long bits = bits(index);
        Column numbers = levels == null ? null : levels.numbers();
        if (numbers != null) {
            return numbers.getDouble((int) bits);
        }
        if (type.isFloating()) {
            return Elements.toDouble(type, bits);
        }
        return type == UINT64 && bits < 0 ? 2.0 * ((bits >>> 1) | (bits & 1)) : (double) bits;
    }

    /** An element of a {@code BOOLEAN} column. A null is refused. */
    public boolean getBoolean(int index) {
        require(type == BOOLEAN, "getBoolean");
        requireNotNull(index, "getBoolean");
        return bits(index) != 0;
    }

    /** The label of an element of a column of text or of an enum, or null for a null. */
    public @Nullable String getString(int index) {
        List<String> labels = levels().flatMap(Levels::labels)
                .orElseThrow(() -> new IllegalArgumentException(
                        "getString needs a column with labels, such as one from Texts.ranks, but %s has none"
                                .formatted(describe())));
        if (isNull(index)) {
            return null;
        }
        int rank = (int) getDouble(index);
        if (rank < 0 || rank >= labels.size()) {
            throw new IllegalArgumentException(
                    "element %d is the rank %d, but %s has %d labels".formatted(index, rank, levels, labels.size()));
        }
        return labels.get(rank);
    }

    /** Sets an element of an integer column to a value that it can hold. A {@code UINT64} takes any bits. */
    public void setLong(int index, long value) {
        require(!type.isFloating(), "setLong");
        if (!Elements.holds(type, value)) {
            throw new IllegalArgumentException("the value is %d, which %s cannot hold".formatted(value, type));
        }
        setBits(index, value);
    }

    /** Sets an element of a floating column to the nearest value that it can hold. */
    public void setDouble(int index, double value) {
        require(type.isFloating(), "setDouble");
        setBits(index, Elements.toBits(type, value));
    }

    /** Sets an element of a {@code BOOLEAN} column. */
    public void setBoolean(int index, boolean value) {
        require(type == BOOLEAN, "setBoolean");
        setBits(index, value ? 1 : 0);
    }

    /** Takes the values, the shape and the {@link #levels} of a column of the same type, which must fit the capacity. */
    public void copyFrom(Column source) {
        copy(source, source.shape);
    }

    /**
     * Takes the values of an array, for {@code INT8} or {@code UINT8}. A plain column takes their number as its length. A
     * matrix or image keeps its row length, and takes as many rows as they fill.
     */
    public void copyFrom(byte[] values) {
        copyArray(of(values));
    }

    /** As {@link #copyFrom(byte[])}, for {@code INT16} or {@code UINT16}. */
    public void copyFrom(short[] values) {
        copyArray(of(values));
    }

    /** As {@link #copyFrom(byte[])}, for {@code INT32} or {@code UINT32}. */
    public void copyFrom(int[] values) {
        copyArray(of(values));
    }

    /** As {@link #copyFrom(byte[])}, for {@code INT64} or {@code UINT64}. */
    public void copyFrom(long[] values) {
        copyArray(of(values));
    }

    /** As {@link #copyFrom(byte[])}, for {@code FLOAT32}. */
    public void copyFrom(float[] values) {
        copyArray(of(values));
    }

    /** As {@link #copyFrom(byte[])}, for {@code FLOAT64}. */
    public void copyFrom(double[] values) {
        copyArray(of(values));
    }

    /** As {@link #copyFrom(byte[])}, for {@code BOOLEAN}. */
    public void copyFrom(boolean[] values) {
        copyArray(copyOf(values));
    }

    /** A copy of an {@code INT8} or {@code UINT8} column. */
    public byte[] toByteArray() {
        return copyTo(new byte[length()], ValueLayout.JAVA_BYTE, isInteger(INT8));
    }

    /** A copy of an {@code INT16} or {@code UINT16} column. */
    public short[] toShortArray() {
        return copyTo(new short[length()], ValueLayout.JAVA_SHORT_UNALIGNED, isInteger(INT16));
    }

    /** A copy of an {@code INT32} or {@code UINT32} column. */
    public int[] toIntArray() {
        return copyTo(new int[length()], ValueLayout.JAVA_INT_UNALIGNED, isInteger(INT32));
    }

    /** A copy of an {@code INT64} or {@code UINT64} column. */
    public long[] toLongArray() {
        return copyTo(new long[length()], ValueLayout.JAVA_LONG_UNALIGNED, isInteger(INT64));
    }

    /** A copy of a {@code FLOAT32} column, with NaN for each null. */
    public float[] toFloatArray() {
        return copyTo(new float[length()], ValueLayout.JAVA_FLOAT_UNALIGNED, type == FLOAT32);
    }

    /** A copy of a {@code FLOAT64} column, or of the numbers that ranks stand for, with NaN for each null. */
    public double[] toDoubleArray() {
        if (levels != null && levels.numbers() != null) {
            return numbers().toDoubleArray();
        }
        return copyTo(new double[length()], ValueLayout.JAVA_DOUBLE_UNALIGNED, type == FLOAT64);
    }

    /** A copy of a {@code BOOLEAN} column. */
    public boolean[] toBooleanArray() {
        require(type == BOOLEAN, "a copy to boolean[]");
        requireNoNullsFor("a copy to boolean[]");
        boolean[] values = new boolean[length()];
        for (int i = 0; i < values.length; i++) {
            values[i] = getBoolean(i);
        }
        return values;
    }

    /** The {@linkplain #getString labels} of a column of text or of an enum. */
    public @Nullable String[] toStringArray() {
        return IntStream.range(0, length()).mapToObj(this::getString).toArray(String[]::new);
    }

    /**
     * Makes this column unusable. If it was allocated, its views become so too, and its memory is freed. It does nothing
     * to a pipeline's own column, which is closed with the pipeline.
     */
    @Override
    public void close() {
        closed = !lent;
        if (owner && !lent) {
            storage.close();
        }
    }

    /** The type, the shape, and the first and last values. On a GPU that downloads them. */
    @Override
    public String toString() {
        return Preview.of(this);
    }

    /** The type and the shape, for a message, which should not carry the user's data into a log. */
    String describe() {
        return type + "[" + shape + "]";
    }

    private boolean isInteger(ColumnType ofWidth) {
        return type.byteSize() == ofWidth.byteSize() && !type.isFloating() && type != BOOLEAN;
    }

    private void copyArray(Column array) {
        Column source = isInteger(array.type) && array.isInteger(type) ? array.as(type) : array;
        boolean keepsRows = matrix;
        int rows = shape.rowLength() == 0 ? shape.rows() : source.length() / shape.rowLength();
        if (keepsRows && rows * shape.rowLength() != source.length()) {
            throw new IllegalArgumentException("%d values do not fill whole rows of a %s matrix: reshape it first"
                    .formatted(source.length(), shape));
        }
        copy(source, keepsRows ? new Shape(rows, shape.columns(), shape.channels()) : source.shape);
        matrix = keepsRows;
    }

    private void copy(Column source, Shape newShape) {
        if (validity == null) {
            source.requireNoNulls("the source of a copy to a column that is not nullable");
        }
        if (source.type != type) {
            throw new IllegalArgumentException("cannot copy %s values to a %s column".formatted(source.type, type));
        }
        requireTakes(source.levels);
        MemorySegment from = source.forReading();
        MemorySegment to = forWriting();
        reshape(newShape);
        Elements.copy(from, 0, to, 0, length(), type.byteSize());
        if (validity != null && source.validity != null) {
            validity.copy(source.validity, shape);
        } else if (validity != null) {
            validity.fillTrue();
        }
        levels = source.levels;
        showNullsAsNan();
    }

    /** Throws if values of these levels would be read by other levels, through the column that this is a slice of. */
    void requireTakes(@Nullable Levels other) {
        if (isPart && levels != null && other != null && !levels.equals(other)) {
            throw new IllegalArgumentException(
                    "a slice of the ranks of %s cannot take ranks of other levels: rank all the values in one call"
                            .formatted(levels));
        }
    }

    /** The numbers that these ranks stand for. */
    private Column numbers() {
        double[] numbers = new double[length()];
        Arrays.setAll(numbers, this::getDouble);
        return of(numbers).reshape(shape).withValidity(validity == null ? null : validity.copyToHeap());
    }

    /** Writes NaN under each null of a floating column, for a caller who reads the array that it wraps. */
    void showNullsAsNan() {
        if (type.isFloating()) {
            fillNulls(Elements.toBits(type, Double.NaN));
        }
    }

    private void fillNulls(long bits) {
        for (int i = nextNull(0); i >= 0; i = nextNull(i + 1)) {
            Elements.set(forWriting(), type, i, bits);
        }
    }

    /** The first null from a position on, or -1. */
    private int nextNull(int from) {
        if (validity != null) {
            MemorySegment mask = validity.forReading();
            for (int i = from, length = length(); i < length; i++) {
                if (mask.get(ValueLayout.JAVA_BYTE, i) == 0) {
                    return i;
                }
            }
        }
        return -1;
    }

    Column fillTrue() {
        forWriting().asSlice(0, length()).fill((byte) 1);
        return this;
    }

    private <A> A copyTo(A array, ValueLayout layout, boolean allowed) {
        String call = "a copy to " + layout.carrier() + "[]";
        require(allowed, call);
        if (!type.isFloating()) {
            requireNoNullsFor(call);
        }
        Column values = hasNulls() ? orElse(Double.NaN) : this;
        Elements.read(values.forReading(), layout, 0, array, 0, length());
        return array;
    }

    private void requireNoNullsFor(String call) {
        int first = nextNull(0);
        if (first >= 0) {
            requireNotNull(first, call);
        }
    }

    private void requireNotNull(int index, String call) {
        if (isNull(index)) {
            throw new IllegalArgumentException(
                    "element %d of %s is null, which %s cannot show: ask isNull first, or give nulls a value with orElse"
                            .formatted(index, describe(), call));
        }
    }

    private void require(boolean allowed, String call) {
        if (!allowed) {
            throw new IllegalArgumentException(call + " does not suit a column of type " + type
                    + ": use the call for that type, or cast it in a flow");
        }
    }

    /** The bits of an element that is not null. */
    long bits(int index) {
        return Elements.get(forReading(), type, checkIndex(index, length()));
    }

    void setBits(int index, long bits) {
        Elements.set(forWriting(), type, checkIndex(index, length()), bits);
        if (validity != null) {
            validity.setBoolean(index, true);
        }
    }

    MemorySegment forReading() {
        requireOpen("the column");
        storage.requireFree(memory, false);
        storage.beforeRead();
        return memory;
    }

    MemorySegment forWriting() {
        requireOpen("the column");
        storage.requireFree(memory, true);
        storage.beforeWrite();
        return memory;
    }

    /** The memory itself, whatever it holds now. */
    MemorySegment rawMemory() {
        return memory;
    }

    Storage storage() {
        return storage;
    }

    /** The block that this column fills, if it does. */
    @Nullable
    HostBuffer hostBuffer() {
        HostBuffer hostBuffer = storage.hostBuffer();
        return hostBuffer != null && hostBuffer.data().byteSize() == memory.byteSize() ? hostBuffer : null;
    }

    Column copyToHeap() {
        Column copy = onHeap(type, shape);
        Elements.copy(forReading(), 0, copy.memory, 0, length(), type.byteSize());
        return copy.withValidity(validity == null ? null : validity.copyToHeap())
                .withLevels(levels);
    }

    Column lend() {
        lent = true;
        return this;
    }

    Column withValidity(@Nullable Column validity) {
        this.validity = validity;
        return this;
    }

    @Nullable
    Column validity() {
        return validity;
    }

    /** A view of the values alone, which shows whatever lies under a null. */
    Column withoutMask() {
        return as(type).withValidity(null);
    }

    boolean hasNulls() {
        return nextNull(0) >= 0;
    }

    Column withLevels(@Nullable Levels levels) {
        this.levels = levels;
        return this;
    }

    void requireOpen(String name) {
        if (closed || storage.isClosed() || !memory.scope().isAlive()) {
            throw new IllegalStateException(name + " is closed");
        }
    }

    /** This column, and its mask if it has one. */
    List<Column> parts() {
        return validity == null ? List.of(this) : List.of(this, validity);
    }

    /** This column, or if it is nullable but has no nulls, a view that is not nullable. */
    Column plainIfPossible() {
        return validity == null || hasNulls() ? this : withoutMask();
    }

    void requireNoNulls(String name) {
        int first = nextNull(0);
        if (first >= 0) {
            throw new IllegalArgumentException("%s must hold no nulls, but element %d is null".formatted(name, first));
        }
    }
}
