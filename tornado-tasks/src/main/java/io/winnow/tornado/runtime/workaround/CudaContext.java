package io.winnow.tornado.runtime.workaround;

import io.winnow.BackendException;

/**
 * Asks NVIDIA's driver whether a kernel has spoilt this process's context. It then makes no more events, and TornadoVM's
 * ptx driver, which does not notice, would crash the JVM on the handle of one.
 *
 * <p>Only the {@link DeviceThread} may use it.
 */
public final class CudaContext {
    /** The driver's errors from this one up come of a launch. Those below include having no context yet. */
    private static final int FIRST_LAUNCH_ERROR = 700;

    private CudaContext() {}

    public static void requireSound() {
        int status = CudaDriver.FOUND.map(CudaContext::tryEvent).orElse(0);
        if (status >= FIRST_LAUNCH_ERROR) {
            throw new BackendException("a kernel of this process has spoilt the device, with CUDA error " + status);
        }
    }

    private static int tryEvent(CudaDriver cuda) {
        int status = cuda.call("cuEventCreate", cuda.result.address(), 0);
        return status == 0 ? cuda.call("cuEventDestroy_v2", cuda.handle()) : status;
    }
}
