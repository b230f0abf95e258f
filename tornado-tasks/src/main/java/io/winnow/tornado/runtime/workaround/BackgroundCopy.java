package io.winnow.tornado.runtime.workaround;

import io.winnow.BackendException;
import java.util.List;
import java.util.function.BooleanSupplier;
import uk.ac.manchester.tornado.api.ImmutableTaskGraph;
import uk.ac.manchester.tornado.api.common.TornadoDevice;
import uk.ac.manchester.tornado.api.memory.ObjectState;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/**
 * Every copy of TornadoVM's ends before its call returns, so one pipeline's download could never overlap another's upload. This asks
 * NVIDIA's driver for the download, on the default stream, for which the streams of the ptx driver do not wait. An upload of TornadoVM's
 * still does not overlap that, so while a download is under way this makes the long uploads too. Only the {@link DeviceThread} may use it.
 */
public final class BackgroundCopy {
    /** A shorter copy ends before another pipeline could make use of the time. */
    private static final long LEAST_BYTES = 1 << 20;

    private static final int POINTER_ATTRIBUTE_CONTEXT = 1;
    private static final int EVENT_WITHOUT_TIMING = 2;
    private static final int NOT_READY = 600;
    private static final long DEFAULT_STREAM = 0;

    private static final int NON_BLOCKING = 1;

    private static int downloads;

    private BackgroundCopy() {}

    public static boolean repays(long bytes) {
        return bytes >= LEAST_BYTES && CudaDriver.FOUND.isPresent();
    }

    /** Begins to copy the first bytes of an array that a graph allocated, and returns what tells whether they have arrived. */
    public static BooleanSupplier toHost(
            ImmutableTaskGraph owner, TornadoDevice device, TornadoNativeArray array, long bytes) {
        CudaDriver cuda = CudaDriver.FOUND.orElseThrow();
        long source = locate(cuda, owner, device, array);
        require(cuda.call("cuMemcpyDtoHAsync_v2", array.getSegment().address(), source, bytes, DEFAULT_STREAM));
        // The stream may have a later copy of another pipeline's behind this one.
        require(cuda.call("cuEventCreate", cuda.result.address(), EVENT_WITHOUT_TIMING));
        long event = cuda.handle();
        require(cuda.call("cuEventRecord", event, DEFAULT_STREAM));
        downloads++;
        return () -> {
            int status = cuda.call("cuEventQuery", event);
            if (status != NOT_READY) {
                downloads--;
                require(Math.max(status, cuda.call("cuEventDestroy_v2", event)));
            }
            return status == 0;
        };
    }

    public static boolean isDownloading() {
        return downloads > 0;
    }

    /** Copies the first bytes of an array to the device, on a stream of its own, and returns when they are there. */
    public static void toDevice(ImmutableTaskGraph owner, TornadoDevice device, TornadoNativeArray array, long bytes) {
        CudaDriver cuda = CudaDriver.FOUND.orElseThrow();
        long target = locate(cuda, owner, device, array);
        require(cuda.call("cuStreamCreate", cuda.result.address(), NON_BLOCKING));
        long stream = cuda.handle();
        try {
            require(cuda.call("cuMemcpyHtoDAsync_v2", target, array.getSegment().address(), bytes, stream));
            require(cuda.call("cuStreamSynchronize", stream));
        } finally {
            cuda.call("cuStreamDestroy_v2", stream);
        }
    }

    /** Makes an array's context the current one, and returns the address of its first element on the device. */
    private static long locate(
            CudaDriver cuda, ImmutableTaskGraph owner, TornadoDevice device, TornadoNativeArray array) {
        long address = addressOf(owner, device, array);
        require(cuda.call("cuPointerGetAttribute", cuda.result.address(), POINTER_ATTRIBUTE_CONTEXT, address));
        require(cuda.call("cuCtxSetCurrent", cuda.handle()));
        return address + TornadoNativeArray.ARRAY_HEADER;
    }

    private static void require(int status) {
        if (status != 0) {
            throw new BackendException("a copy between the host and the device failed, with CUDA error " + status);
        }
    }

    /** The API has types for an array's state on a device, but no way to get one. */
    private static long addressOf(ImmutableTaskGraph owner, TornadoDevice device, TornadoNativeArray array) {
        Object context = Internals.field(owner, "taskGraph", "taskGraphImpl", "executionContext");
        int index = ((List<?>) Internals.field(context, "objects")).indexOf(array);
        Object local = ((List<?>) Internals.field(context, "objectState")).get(index);
        ObjectState state = (ObjectState) Internals.call(local, "getDataObjectState");
        return state.getDeviceBufferState(device).getXPUBuffer().toBuffer();
    }
}
