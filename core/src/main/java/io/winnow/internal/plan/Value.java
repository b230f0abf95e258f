package io.winnow.internal.plan;

import io.winnow.internal.step.Buffer;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The buffers behind a node.
 *
 * @param valid if it may hold nulls, a BOOLEAN for each element; a null element's data is 0
 */
public record Value(Buffer data, @Nullable Buffer valid) {

    public Value(Buffer data) {
        this(data, null);
    }

    /** Moves the data and its validity alike. */
    public Value map(UnaryOperator<Buffer> move) {
        return new Value(move.apply(data), valid == null ? null : move.apply(valid));
    }

    public List<Buffer> buffers() {
        return valid == null ? List.of(data) : List.of(data, valid);
    }

    /** The data, for an operation that has no meaning for nulls. */
    public Buffer required(String role) {
        if (valid != null) {
            throw new IllegalArgumentException(
                    "%s must hold no nulls, but %s may: give them a value with orElse".formatted(role, data.name()));
        }
        return data;
    }
}
