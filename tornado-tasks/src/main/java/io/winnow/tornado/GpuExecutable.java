package io.winnow.tornado;

import io.winnow.Backend;
import io.winnow.spi.Block;
import io.winnow.spi.Buffer;
import io.winnow.spi.Executable;
import io.winnow.spi.Executable.Stage;
import io.winnow.spi.Program;
import io.winnow.spi.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;

/** A program on a TornadoVM device. It is made on the {@link DeviceThread}, and sends all its work there. */
final class GpuExecutable implements Executable {
    private final String failure;
    private final Plan plan;
    private final Workshop shop;
    private final Map<Buffer, Upload> uploads = new HashMap<>();
    private final List<Stage> stages = new ArrayList<>();

    GpuExecutable(Backend driver, Program program, Map<Buffer, Block> memory) {
        failure = driver + " failed";
        plan = new Plan(Drivers.find(driver).orElseThrow());
        try {
            shop = new Workshop(plan, program.inputs(), memory);
            program.inputs().forEach(input -> uploads.put(input, new Upload(plan, shop.of(input), input)));
            GpuStages maker = new GpuStages(shop);
            Map<Step, Supplier<Stage>> fused = PairSort.stages(program, shop);
            List<List<Buffer>> lastReads = program.lastReads();
            for (Step step : program.steps()) {
                Stage stage = fused.getOrDefault(step, () -> maker.stage(step)).get();
                shop.endStep(lastReads.get(stages.size()));
                stages.add(stage.action().equals(Stage.NONE.action()) ? stage : onDeviceThread(stage));
            }
            plan.start();
        } catch (RuntimeException | Error e) {
            try (plan) {
                throw e;
            }
        }
    }

    private Stage onDeviceThread(Stage stage) {
        return new Stage(
                stage.method(),
                sizes -> DeviceThread.run(failure, () -> stage.action().accept(sizes)));
    }

    @Override
    public List<Stage> stages() {
        return stages;
    }

    @Override
    public int upload(Buffer input, int length) {
        return DeviceThread.call(
                failure, () -> Objects.requireNonNull(uploads.get(input)).run(length));
    }

    @Override
    public void download(Buffer output, int length) {
        DeviceThread.run(failure, () -> plan.download(shop.of(output), length));
    }

    @Override
    public long scratchBytes() {
        return DeviceThread.call(failure, plan::scratchBytes);
    }

    @Override
    public void close() {
        DeviceThread.run(failure, plan::close);
    }
}
