package io.winnow.tornado;

import io.winnow.Backend;
import io.winnow.BackendException;
import io.winnow.Device;
import io.winnow.internal.memory.HostBuffer;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.Program;
import io.winnow.internal.step.RunMonitor;
import io.winnow.spi.Accelerators;
import io.winnow.spi.Executable;
import io.winnow.tornado.kernel.Control;
import io.winnow.tornado.runtime.DeviceMemory;
import io.winnow.tornado.runtime.Drivers;
import io.winnow.tornado.runtime.workaround.DeviceThread;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The service that {@code core} loads. It names no TornadoVM type, so it loads where there is no TornadoVM. */
public final class TornadoAccelerators implements Accelerators {
    /** Set by the launch flags. Without it the API fails in a static initialiser. */
    private static final String RUNTIME_PROPERTY = "tornado.load.runtime.implementation";

    /** Winnow's scripts leave out the drivers that cannot load, and say why in this property and the driver's name. */
    private static final String LEFT_OUT_PROPERTY = "winnow.internal.without.";

    private final Map<Backend, Device> probed = new ConcurrentHashMap<>();

    /** Only the first attempt to start TornadoVM says why it failed. */
    private @Nullable String startFailure;

    /** For the service loader. */
    public TornadoAccelerators() {}

    @Override
    public Device probe(Backend driver) {
        return probed.computeIfAbsent(driver, this::find);
    }

    private synchronized Device find(Backend driver) {
        String leftOut = System.getProperty(LEFT_OUT_PROPERTY + driver.name());
        if (leftOut != null) {
            return unusable(driver, leftOut);
        }
        if (System.getProperty(RUNTIME_PROPERTY) == null) {
            return unusable(
                    driver,
                    "Java was not launched with TornadoVM: write Winnow's scripts/flags > winnow.args, and add @winnow.args to the java command");
        }
        // TornadoVM reads each kernel's class file again, and only through this loader.
        if (ClassLoader.getSystemResource(Control.class.getName().replace('.', '/') + ".class") == null) {
            return unusable(
                    driver,
                    "TornadoVM needs winnow-tornado-tasks on the JVM's own class path or module path: extract a nested jar, or start a JVM for the program, as mvn exec:exec does");
        }
        if (startFailure == null) {
            try {
                return DeviceThread.call("TornadoVM did not start", () -> Drivers.describe(driver));
            } catch (BackendException e) {
                startFailure = String.valueOf(e.getMessage());
            }
        }
        return unusable(driver, startFailure);
    }

    private static Device unusable(Backend driver, String reason) {
        return new Device(driver, false, false, reason);
    }

    @Override
    public long freeBytes(Backend driver) {
        return DeviceThread.call(
                driver + " failed", () -> DeviceMemory.free(Drivers.find(driver).orElseThrow()));
    }

    @Override
    public long neededBytes(Backend driver, Program program) {
        return DeviceThread.call(
                driver + " failed",
                () -> MemoryNeed.of(program, Drivers.find(driver).orElseThrow()));
    }

    @Override
    public Executable compile(
            Backend driver, Program program, Map<Buffer, HostBuffer> memory, long spareBytes, RunMonitor monitor) {
        return DeviceThread.call(
                driver + " could not compile the flow",
                () -> new GpuExecutable(driver, program, memory, spareBytes, monitor));
    }
}
