package io.winnow.spi;

import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.CompiledStep;
import io.winnow.internal.step.Fusion;
import io.winnow.internal.step.Sizes;
import java.util.List;

/** A program compiled by a backend, over host memory for its inputs and outputs. One thread uses it at a time. */
public interface Executable extends AutoCloseable {

    /** The steps of the program, in its order. */
    List<CompiledStep> steps();

    /** The steps that it does inside others. */
    Fusion fusion();

    /** Tells the backend that an input was written, and returns how many elements it now has: at least {@code length}. */
    int upload(Buffer input, int length);

    /** Brings the first {@code length} elements of an output, or of an input that was carried to, to its host memory. */
    void download(Buffer port, int length);

    /** Begins a {@link #download}, which may go on while the device serves other programs, and returns what waits for its end. */
    default Runnable startDownload(Buffer port, int length) {
        download(port, length);
        return () -> {};
    }

    /** Ends a run of a program that has carries, by copying each of those outputs to its input, in the memory that the steps use. */
    void carry(Sizes sizes);

    /** The memory that it holds on a device, other than for the inputs and outputs. */
    long scratchBytes();

    @Override
    void close();
}
