package io.winnow.tornado.runtime.workaround;

import io.winnow.BackendException;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import uk.ac.manchester.tornado.api.ImmutableTaskGraph;

/**
 * Launches a captured CUDA graph through NVIDIA's driver. TornadoVM would first walk its own bytecode and the state of every array, and make an event,
 * which together take longer than many kernels. Every call of TornadoVM's waits for its work on the device, so a launch on another stream finds that work done. Only the {@link DeviceThread} may use it.
 */
final class DirectLaunch implements Runnable {
    private static final int NON_BLOCKING = 1;

    /** A stream for each context, both of which last as long as the process. The default stream would wait for a {@link BackgroundCopy}. */
    private static final Map<Long, Long> STREAMS = new HashMap<>();

    private final CudaDriver cuda;
    private final long graph;
    private final long context;
    private final long stream;

    private DirectLaunch(CudaDriver cuda, long graph) {
        this.cuda = cuda;
        this.graph = graph;
        require(cuda.call("cuCtxGetCurrent", cuda.result.address()));
        context = cuda.handle();
        stream = STREAMS.computeIfAbsent(context, _ -> {
            require(cuda.call("cuStreamCreate", cuda.result.address(), NON_BLOCKING));
            return cuda.handle();
        });
    }

    /** For the graph that has just run, and so has left its context current. There is none unless that run captured all of it, and the driver can be called. */
    static Optional<Runnable> of(ImmutableTaskGraph captured) {
        Object[] interpreters =
                (Object[]) Internals.field(captured, "taskGraph", "taskGraphImpl", "vm", "tornadoVMInterpreters");
        Collection<?> handles = ((Map<?, ?>) Internals.field(interpreters[0], "executionGraphHandles")).values();
        return CudaDriver.FOUND
                .filter(_ -> handles.size() == 1)
                .map(cuda -> new DirectLaunch(cuda, (Long) handles.iterator().next()));
    }

    @Override
    public void run() {
        require(cuda.call("cuCtxSetCurrent", context));
        require(cuda.call("cuGraphLaunch", graph, stream));
        require(cuda.call("cuStreamSynchronize", stream));
    }

    private static void require(int status) {
        if (status != 0) {
            throw new BackendException("a recorded group of kernels failed, with CUDA error " + status);
        }
    }
}
