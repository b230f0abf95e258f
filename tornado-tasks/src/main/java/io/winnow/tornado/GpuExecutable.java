package io.winnow.tornado;

import io.winnow.Backend;
import io.winnow.internal.memory.HostBuffer;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.CompiledStep;
import io.winnow.internal.step.Fusion;
import io.winnow.internal.step.Program;
import io.winnow.internal.step.RunMonitor;
import io.winnow.internal.step.Sizes;
import io.winnow.internal.step.Step;
import io.winnow.spi.Executable;
import io.winnow.tornado.check.PassedChecks;
import io.winnow.tornado.launch.NativeArrays;
import io.winnow.tornado.runtime.DeviceMemory;
import io.winnow.tornado.runtime.DeviceTraits;
import io.winnow.tornado.runtime.Drivers;
import io.winnow.tornado.runtime.Plan;
import io.winnow.tornado.runtime.workaround.DeviceThread;
import io.winnow.tornado.runtime.workaround.Miscompilation;
import io.winnow.tornado.runtime.workaround.Shutdown;
import io.winnow.tornado.runtime.workaround.Signals;
import io.winnow.tornado.stage.UserMethod;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import uk.ac.manchester.tornado.api.common.TornadoDevice;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/** A program on a TornadoVM device. It is made on the {@link DeviceThread}, and sends all its work there. */
final class GpuExecutable implements Executable {
    private static final long POLL_NANOS = 20_000;

    private final String failure;
    private final TornadoDevice device;
    private final Plan plan;
    private final Map<Buffer, TornadoNativeArray> ports = new HashMap<>();
    private final Map<Buffer, Upload> uploads = new HashMap<>();
    private final List<CompiledStep> carries;
    private final Fusion fusion;
    private final PassedChecks checks;
    private final List<CompiledStep> stages;
    private long takenBytes;

    GpuExecutable(
            Backend driver, Program program, Map<Buffer, HostBuffer> memory, long spareBytes, RunMonitor monitor) {
        failure = driver + " failed";
        device = Drivers.find(driver).orElseThrow();
        for (Step step : program.steps()) {
            if (step instanceof Step.UserStage own) {
                Miscompilation.refuse(((UserMethod) own.code()).code(), device.getTornadoVMBackend());
            }
        }
        checks = new PassedChecks(program);
        plan = new Plan(device, monitor);
        try {
            memory.forEach((buffer, block) -> ports.put(buffer, NativeArrays.view(block, buffer.width())));
            // Half of what is spare is left for other pipelines.
            long perInput = spareBytes / 2 / program.inputs().size();
            program.inputs().forEach(input -> uploads.put(input, new Upload(plan, arrayOf(input), input, perInput)));
            GpuCompiler compiler = new GpuCompiler(program, plan, DeviceTraits.of(device), true, ports);
            fusion = compiler.fusion();
            List<CompiledStep> compiled = compiler.compile();
            stages = IntStream.range(0, compiled.size())
                    .mapToObj(k -> checks.skipIfPassed(program.steps().get(k), onDeviceThread(compiled.get(k))))
                    .toList();
            carries = compiler.carries();
            plan.start();
            Signals.restore();
        } catch (RuntimeException | Error e) {
            try (plan) {
                throw e;
            }
        }
        takenBytes = MemoryNeed.of(program, device)
                + uploads.values().stream().mapToLong(Upload::prefixBytes).sum();
        DeviceMemory.take(device, takenBytes);
    }

    private TornadoNativeArray arrayOf(Buffer port) {
        return Objects.requireNonNull(ports.get(port));
    }

    private CompiledStep onDeviceThread(CompiledStep stage) {
        return stage.action().equals(CompiledStep.NONE.action())
                ? stage
                : new CompiledStep(
                        stage.method(),
                        sizes -> DeviceThread.run(failure, () -> stage.action().accept(sizes)));
    }

    @Override
    public List<CompiledStep> steps() {
        return stages;
    }

    @Override
    public Fusion fusion() {
        return fusion;
    }

    @Override
    public int upload(Buffer input, int length) {
        checks.forget(input);
        return DeviceThread.call(
                failure,
                () -> plan.uploadBesideDownload(arrayOf(input), length)
                        ? length
                        : Objects.requireNonNull(uploads.get(input)).run(length));
    }

    @Override
    public void download(Buffer port, int length) {
        DeviceThread.run(failure, () -> plan.download(arrayOf(port), length));
    }

    /** It asks again and again whether the copy has ended, since waiting on the device thread would hold up the other pipelines. */
    @Override
    public Runnable startDownload(Buffer port, int length) {
        BooleanSupplier hasEnded = DeviceThread.call(failure, () -> plan.startDownload(arrayOf(port), length));
        return () -> {
            while (!DeviceThread.call(failure, hasEnded::getAsBoolean)) {
                LockSupport.parkNanos(POLL_NANOS);
            }
        };
    }

    @Override
    public void carry(Sizes sizes) {
        DeviceThread.run(failure, () -> carries.forEach(copy -> copy.action().accept(sizes)));
    }

    @Override
    public long scratchBytes() {
        return DeviceThread.call(failure, plan::scratchBytes);
    }

    @Override
    public void close() {
        DeviceMemory.take(device, -takenBytes);
        takenBytes = 0;
        Shutdown.unlessBegun(() -> DeviceThread.run(failure, plan::close));
    }
}
