package io.winnow;

import io.winnow.spi.Buffer;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The inputs that a flow makes for itself, which hold the same values in every run. */
final class Constants {
    private record Scalar(ColumnType type, long bits) {}

    private final Steps steps;
    private final Map<Column, Buffer> buffers = new LinkedHashMap<>();
    private final Map<Scalar, Buffer> scalars = new HashMap<>();

    Constants(Steps steps) {
        this.steps = steps;
    }

    Buffer of(String name, Column values) {
        return buffers.computeIfAbsent(values, _ -> steps.input(name, values.type(), values.shape()));
    }

    Buffer scalar(String name, ColumnType type, long bits) {
        return scalars.computeIfAbsent(new Scalar(type, bits), _ -> {
            Column value = Column.onHeap(type, Shape.of(1));
            value.setBits(0, bits);
            return of(name, value);
        });
    }

    /** The values of each. */
    Map<Buffer, Column> columns() {
        return buffers.entrySet().stream().collect(Collectors.toMap(Map.Entry::getValue, Map.Entry::getKey));
    }

    /** Equal for equal values, in flows whose programs are equal. */
    List<Long> bits() {
        return buffers.keySet().stream()
                .flatMap(column -> IntStream.range(0, column.length()).mapToObj(column::bits))
                .toList();
    }
}
