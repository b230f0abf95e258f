package io.winnow.spi;

import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.CompiledStep;
import io.winnow.internal.step.Fusion;
import io.winnow.internal.step.Program;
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

    /** Copies the first {@code length} elements of an output to an input, in the memory that its steps use. */
    void carry(Program.Carry carry, int length);

    /** The memory that it holds on a device, other than for the inputs and outputs. */
    long scratchBytes();

    @Override
    void close();
}
