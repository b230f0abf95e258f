package io.winnow.benchmarks;

import io.winnow.Backend;
import io.winnow.Column;
import java.util.Comparator;
import java.util.stream.IntStream;
import uk.ac.manchester.tornado.api.GridScheduler;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.TornadoExecutionResult;
import uk.ac.manchester.tornado.api.TornadoRuntime;
import uk.ac.manchester.tornado.api.common.TornadoDevice;
import uk.ac.manchester.tornado.api.enums.DataTransferMode;
import uk.ac.manchester.tornado.api.enums.TornadoDeviceType;
import uk.ac.manchester.tornado.api.exceptions.TornadoExecutionPlanException;
import uk.ac.manchester.tornado.api.runtime.TornadoRuntimeProvider;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

/** {@link TornadoMedian} in a user's own plan. The image and the result stay on the device. */
final class TornadoContender implements Contender {
    private final Data image;
    private final FloatArray out;
    private final TornadoExecutionPlan plan;
    private TornadoExecutionResult result;

    TornadoContender(Backend backend, Data image) {
        this.image = image;
        int rows = image.shape().rows();
        int columns = image.shape().columns();
        FloatArray in = new FloatArray(image.length());
        image.writeTo(in.getSegment());
        out = new FloatArray(image.length());
        TaskGraph graph = new TaskGraph("user")
                .transferToDevice(DataTransferMode.FIRST_EXECUTION, in)
                .task("median", TornadoMedian::filter, new KernelContext(), in, out, rows, columns)
                .transferToHost(DataTransferMode.UNDER_DEMAND, out);
        plan = new TornadoExecutionPlan(graph.snapshot());
        plan.withDevice(deviceOf(backend.device().backend()))
                .withGridScheduler(new GridScheduler("user.median", TornadoMedian.grid(rows, columns)));
        result = plan.execute();
    }

    /** A driver's first GPU, or else its first device, as Winnow chooses. */
    private static TornadoDevice deviceOf(Backend driver) {
        TornadoRuntime runtime = TornadoRuntimeProvider.getTornadoRuntime();
        return IntStream.range(0, runtime.getNumBackends())
                .filter(i -> runtime.getBackendType(i).name().equalsIgnoreCase(driver.name()))
                .boxed()
                .flatMap(i -> runtime.getBackend(i).getAllDevices().stream())
                .min(Comparator.comparing(device -> device.getDeviceType() != TornadoDeviceType.GPU))
                .orElseThrow();
    }

    @Override
    public void run() {
        result = plan.execute();
    }

    /** A kernel that fell back to the host has made one pixel, so its checksum is wrong. */
    @Override
    public long checksum() {
        result.transferToHost(out);
        return Checksum.of(Column.of(image.type(), out.getSegment()));
    }

    @Override
    public void close() {
        try {
            plan.close();
        } catch (TornadoExecutionPlanException e) {
            throw new IllegalStateException("the plan did not close", e);
        }
    }
}
