package io.winnow;

import io.winnow.cpu.CpuExecutable;
import io.winnow.spi.Accelerators;
import io.winnow.spi.Tuning;
import java.util.List;
import java.util.Optional;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the devices. Asking for the CPU never loads TornadoVM. */
final class Devices {
    private static final String NO_MODULE =
            "winnow-tornado-tasks is not on the class path or module path, or a shaded jar lost its service file;"
                    + " it needs the TornadoVM SDK (sdk install tornadovm 5.2.0-jdk25-full)";

    private Devices() {}

    private static final class Service {
        static final Service ONLY = new Service();

        private Optional<Accelerators> found = Optional.empty();
        private String whyNot = NO_MODULE;

        Service() {
            try {
                found = ServiceLoader.load(Accelerators.class, Accelerators.class.getClassLoader())
                        .findFirst();
            } catch (ServiceConfigurationError | LinkageError e) {
                whyNot =
                        "winnow-tornado-tasks did not load: put it beside winnow-core, of the same version (" + e + ")";
            }
        }
    }

    /** Present whenever a driver has a usable device. */
    static Accelerators accelerators() {
        return Service.ONLY.found.orElseThrow();
    }

    static List<Device> all() {
        return Stream.concat(Stream.of(cpu(Backend.CPU)), drivers()).toList();
    }

    static Device of(Backend backend) {
        if (backend.is(Backend.CPU)) {
            return cpu(backend);
        } else if (backend.is(Backend.AUTO)) {
            return gpu().orElseGet(() -> cpu(backend));
        } else if (backend.is(Backend.GPU)) {
            return gpu().orElseThrow(() -> new BackendException("the backend gpu is not available: " + whyNoGpu()));
        }
        Device device = probe(Backend.named(backend.name()));
        if (!device.usable()) {
            throw new BackendException("the backend " + backend + " is not available: " + device.description());
        }
        return device;
    }

    static Device cpu(Backend backend) {
        return new Device(Backend.CPU, true, false, CpuExecutable.describe(backend.threads()));
    }

    static Optional<Device> gpu() {
        return drivers().filter(device -> device.usable() && device.gpu()).findFirst();
    }

    static String whyNoGpu() {
        return drivers()
                .map(device -> device.usable() ? device.description() + " is not a GPU" : device.description())
                .distinct()
                .collect(Collectors.joining("; "));
    }

    private static Stream<Device> drivers() {
        return Tuning.DEFAULT.drivers().stream().map(Devices::probe);
    }

    private static Device probe(Backend driver) {
        return Service.ONLY
                .found
                .map(service -> service.probe(driver))
                .orElseGet(() -> new Device(driver, false, false, Service.ONLY.whyNot));
    }
}
