package io.winnow.spi;

import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.CompiledStep;
import io.winnow.internal.step.Fusion;
import java.util.List;

/** A program compiled by a backend, over host memory for its inputs and outputs. One thread uses it at a time. */
public interface Executable extends AutoCloseable {

    /** The steps of the program, in its order. */
    List<CompiledStep> steps();

    /** The steps that it does inside others. */
    Fusion fusion();

    /** Tells the backend that an input was written, and returns how many elements it now has: at least {@code length}. */
    int upload(Buffer input, int length);

    /** Brings the first {@code length} elements of an output to its host memory. */
    void download(Buffer output, int length);

    /** The memory that it holds on a device, other than for the inputs and outputs. */
    long scratchBytes();

    @Override
    void close();
}
