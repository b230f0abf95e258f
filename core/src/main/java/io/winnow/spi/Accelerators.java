package io.winnow.spi;

import io.winnow.Backend;
import io.winnow.Device;
import java.util.Map;

/** The service through which {@code core} finds the TornadoVM backend. */
public interface Accelerators {

    /** The device that a driver would use, or why it has none. Never throws. */
    Device probe(Backend driver);

    /** Starts whatever makes the first {@link #compile} slow, and returns at once, so that the caller can allocate. */
    default void warmUp(Backend driver) {}

    /**
     * Compiles for the device of a driver that {@link #probe} found usable.
     *
     * @param memory the host memory of each input and output
     * @throws io.winnow.BackendException if it cannot
     */
    Executable compile(Backend driver, Program program, Map<Buffer, Block> memory);
}
