package io.winnow.spi;

import io.winnow.Backend;
import io.winnow.Device;
import java.util.Map;

/** The service through which {@code core} finds the TornadoVM backend. */
public interface Accelerators {

    /** The device that a driver would use, or why it has none. Never throws. */
    Device probe(Backend driver);

    /**
     * Compiles for the device of a driver that {@link #probe} found usable.
     *
     * @param memory the host memory of each input and output
     * @throws io.winnow.BackendException if it cannot
     */
    Executable compile(Backend driver, Program program, Map<Buffer, Block> memory);
}
