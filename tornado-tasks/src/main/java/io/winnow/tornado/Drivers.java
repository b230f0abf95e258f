package io.winnow.tornado;

import io.winnow.Backend;
import io.winnow.Device;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import uk.ac.manchester.tornado.api.TornadoRuntime;
import uk.ac.manchester.tornado.api.common.TornadoDevice;
import uk.ac.manchester.tornado.api.enums.TornadoDeviceType;
import uk.ac.manchester.tornado.api.enums.TornadoVMBackendType;
import uk.ac.manchester.tornado.api.runtime.TornadoRuntimeProvider;

/** TornadoVM's devices. */
final class Drivers {
    /** Lets the tests of {@code auto} run on PoCL. */
    private static final boolean ANY_DEVICE_IS_GPU = Boolean.getBoolean("winnow.internal.anyDeviceIsGpu");

    private Drivers() {}

    static Device describe(Backend driver) {
        return find(driver)
                .map(device -> new Device(
                        driver,
                        true,
                        isGpu(device),
                        device.getPhysicalDevice().getDeviceName().strip()))
                .orElseGet(() -> new Device(
                        driver,
                        false,
                        false,
                        "this TornadoVM has no " + driver + " device"
                                + (driver.deviceIndex() == 0 ? "" : " of index " + driver.deviceIndex())));
    }

    /** The device at a driver's index: among its GPUs, or if it has none, among its other devices. */
    static Optional<TornadoDevice> find(Backend driver) {
        TornadoVMBackendType type = TornadoVMBackendType.valueOf(driver.name().toUpperCase(Locale.ROOT));
        TornadoRuntime runtime = TornadoRuntimeProvider.getTornadoRuntime();
        List<TornadoDevice> devices = new ArrayList<>();
        for (int i = 0; i < runtime.getNumBackends(); i++) {
            if (runtime.getBackendType(i) == type) {
                devices.addAll(runtime.getBackend(i).getAllDevices());
            }
        }
        List<TornadoDevice> gpus = devices.stream().filter(Drivers::isGpu).toList();
        return (gpus.isEmpty() ? devices : gpus)
                .stream().skip(driver.deviceIndex()).findFirst();
    }

    private static boolean isGpu(TornadoDevice device) {
        return device.getDeviceType() == TornadoDeviceType.GPU || ANY_DEVICE_IS_GPU;
    }
}
