package io.winnow.tornado;

import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.Backend;
import io.winnow.Device;
import io.winnow.tornado.runtime.DeviceTraits;
import io.winnow.tornado.runtime.Drivers;
import org.junit.jupiter.api.Test;

/** Decisions about devices that no test machine has, made from their descriptions. */
class DriversTest {
    private static final DeviceTraits LARGE = new DeviceTraits(48 << 10, true, true, 132L << 29);

    @Test
    void cudaRefusesASecondGpuWhichItWouldNotUse() {
        Device second = Drivers.describe(Backend.CUDA.withDeviceIndex(1), "card", true, LARGE);
        assertThat(second.usable()).isFalse();
        assertThat(second.description()).contains("use the backend ptx", "CUDA_VISIBLE_DEVICES");
        assertThat(Drivers.describe(Backend.CUDA, "card", true, LARGE).usable()).isTrue();
        assertThat(Drivers.describe(Backend.PTX.withDeviceIndex(1), "card", true, LARGE)
                        .usable())
                .isTrue();
    }

    @Test
    void tooLittleLocalMemoryIsNamed() {
        Device old = Drivers.describe(Backend.OPENCL, "card", true, new DeviceTraits(16 << 10, true, true, 1 << 29));
        assertThat(old.usable()).isFalse();
        assertThat(old.description()).contains("has 16384 bytes of local memory", "need 32768");
    }
}
