package io.winnow.tornado.embed;

import static java.util.Objects.requireNonNull;

import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.CompiledStep;
import io.winnow.internal.step.Program;
import io.winnow.internal.step.Sizes;
import io.winnow.tornado.GpuCompiler;
import io.winnow.tornado.launch.Pass;
import io.winnow.tornado.launch.Task;
import io.winnow.tornado.move.MoveLauncher;
import io.winnow.tornado.move.MoveSlots;
import io.winnow.tornado.runtime.Drivers;
import io.winnow.tornado.runtime.PassTarget;
import io.winnow.tornado.runtime.workaround.Backing;
import io.winnow.tornado.runtime.workaround.ControlArray;
import java.lang.foreign.Arena;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/** The passes that a program runs on inputs of their full capacity, in order, for a graph that no host steers. */
final class Recording implements PassTarget {
    /** One run of a pass, with its own slots. */
    record Run(Pass pass, ControlArray control, List<Integer> items) {
        int checkIns() {
            return IntStream.range(0, items.size())
                    .map(t -> pass.tasks().get(t).checkIn(items.get(t)))
                    .sum();
        }
    }

    private final Arena arena = Arena.ofAuto();
    private final Backing backing = new Backing(arena);
    private final List<Run> runs = new ArrayList<>();
    private final Consumer<Run> onRun;

    /** The consumer sees each run first, and may refuse it. */
    Recording(Consumer<Run> onRun) {
        this.onRun = onRun;
    }

    /** An output may go to the array of an input, and is then copied there last. */
    List<Run> of(Program program, Map<Buffer, TornadoNativeArray> arrays) {
        Map<Buffer, TornadoNativeArray> ports = new HashMap<>(arrays);
        List<Buffer> inPlace = program.outputs().stream()
                .filter(out ->
                        program.inputs().stream().map(arrays::get).toList().contains(arrays.get(out)))
                .toList();
        inPlace.forEach(out -> ports.put(out, scratch(out.capacity().length(), out.width())));
        List<CompiledStep> stages = new GpuCompiler(program, this, Drivers.commonTraits(), false, ports).compile();

        Sizes sizes = new Sizes(program.bufferCount());
        program.inputs().forEach(input -> sizes.set(input, input.capacity()));
        for (int i = 0; i < stages.size(); i++) {
            program.steps().get(i).size(sizes);
            stages.get(i).action().accept(sizes);
        }
        for (Buffer out : inPlace) {
            pass(MoveLauncher.ofWidth(out.width())
                            .copyStrided(requireNonNull(ports.get(out)), requireNonNull(arrays.get(out))))
                    .set(MoveSlots.STRIDE, 1)
                    .runOver(sizes.length(out));
        }
        return runs;
    }

    @Override
    public TornadoNativeArray scratch(int length, int width) {
        return backing.scratch(length, width);
    }

    @Override
    public Pass pass(Task... tasks) {
        return new Pass(this::add, List.of(tasks));
    }

    private void add(Pass pass, int[] slots, int[] items) {
        Run run = new Run(
                pass,
                ControlArray.allocate(arena, 1),
                IntStream.of(items).boxed().toList());
        run.control.write(slots, 0, 0);
        // TornadoVM would not upload or download a control array that no kernel writes, and there is nothing to do.
        if (run.checkIns() > 0) {
            onRun.accept(run);
            runs.add(run);
        }
    }
}
