package io.winnow.internal.plan;

import io.winnow.Column;
import io.winnow.ColumnType;
import io.winnow.internal.memory.Elements;
import io.winnow.internal.step.Buffer;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.stream.IntStream;

/** The inputs that a flow makes for itself, which hold the same values in every run. */
public final class Constants {
    private record Scalar(ColumnType type, long bits) {}

    private final ProgramBuilder steps;
    private final Map<Column, Buffer> buffers = new LinkedHashMap<>();
    private final Map<Scalar, Buffer> scalars = new HashMap<>();

    private final Map<Integer, Buffer> ranges = new HashMap<>();
    private final Map<List<Double>, Buffer> lists = new HashMap<>();

    public Constants(ProgramBuilder steps) {
        this.steps = steps;
    }

    public Buffer of(String name, Column values) {
        return buffers.computeIfAbsent(values, _ -> steps.input(name, values.type(), values.shape()));
    }

    /** The ints from 0 up to a length. */
    Buffer range(int length) {
        return ranges.computeIfAbsent(
                length,
                _ -> of("positions", Column.of(IntStream.range(0, length).toArray())));
    }

    Buffer doubles(String name, List<Double> values) {
        return lists.computeIfAbsent(
                values,
                _ -> of(
                        name,
                        Column.of(
                                values.stream().mapToDouble(Double::doubleValue).toArray())));
    }

    Buffer scalar(String name, ColumnType type, long bits) {
        return scalars.computeIfAbsent(new Scalar(type, bits), _ -> {
            MemorySegment value = Elements.onHeap(1, type.byteSize());
            Elements.set(value, type, 0, bits);
            return buffers.computeIfAbsent(Column.of(type, value), _ -> steps.scalar(name, type, bits));
        });
    }

    /** The values of each, in the order in which they were added. */
    public SequencedMap<Buffer, Column> columns() {
        SequencedMap<Buffer, Column> columns = new LinkedHashMap<>();
        buffers.forEach((column, buffer) -> columns.put(buffer, column));
        return columns;
    }
}
