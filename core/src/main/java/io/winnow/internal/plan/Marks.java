package io.winnow.internal.plan;

import io.winnow.internal.step.Buffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Segments as the user gave them, with a buffer in place of their node or their values.
 *
 * @param length that of each segment or slot; for flags, the most that are true
 */
public record Marks(
        Kind kind,
        int length,
        @Nullable Buffer values,
        @Nullable Selected selected) {
    /** The rows that the segments of a selection divide: those at some positions of columns like a source. */
    public record Selected(Buffer source, Buffer positions) {}

    public enum Kind {
        WHOLE,
        LENGTH,
        ROWS,
        OFFSETS,
        FLAGS,
        COUNTS,
        SLOTS
    }

    Buffer buffer() {
        return Objects.requireNonNull(values);
    }
}
