package io.winnow.spi;

import java.util.List;
import java.util.function.Consumer;

/** A program compiled by a backend, over host memory for its inputs and outputs. One thread uses it at a time. */
public interface Executable extends AutoCloseable {

    /**
     * One compiled step.
     *
     * @param method how it is done, for {@code explain()}
     * @param action does it, and returns when it is done
     */
    record Stage(String method, Consumer<Sizes> action) {
        /** For a step that {@link Step#size} settles. */
        public static final Stage NONE = new Stage("from the lengths", _ -> {});
    }

    /** One stage for each step of the program. */
    List<Stage> stages();

    /** Tells the backend that an input was written, and returns how many elements it now has: at least {@code length}. */
    int upload(Buffer input, int length);

    /** Brings the first {@code length} elements of an output to its host memory. */
    void download(Buffer output, int length);

    /** The memory that it holds on a device, other than for the inputs and outputs. */
    long scratchBytes();

    @Override
    void close();
}
