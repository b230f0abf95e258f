package io.winnow;

import io.winnow.spi.Buffer;
import org.jspecify.annotations.Nullable;

/**
 * The buffers behind a node.
 *
 * @param valid if it may hold nulls, a BOOLEAN for each element; a null element's data is 0
 */
record Value(Buffer data, @Nullable Buffer valid) {

    Value(Buffer data) {
        this(data, null);
    }

    /** The data, for an operation that has no meaning for nulls. */
    Buffer required(String role) {
        if (valid != null) {
            throw new IllegalArgumentException("%s must hold no nulls, but %s may".formatted(role, data.name()));
        }
        return data;
    }
}
