package io.winnow.tornado.stage;

import io.winnow.BackendException;
import io.winnow.Shape;
import io.winnow.internal.memory.BufferPool;
import io.winnow.internal.memory.Elements;
import io.winnow.internal.memory.HostBuffer;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.CompiledStep;
import io.winnow.internal.step.Step;
import io.winnow.internal.step.UserCode;
import io.winnow.tornado.kernel.Slots;
import io.winnow.tornado.launch.Grid;
import io.winnow.tornado.launch.NativeArrays;
import io.winnow.tornado.launch.Pass;
import io.winnow.tornado.launch.Task;
import io.winnow.tornado.move.MoveLauncher;
import io.winnow.tornado.move.MoveSlots;
import io.winnow.tornado.runtime.LoweringContext;
import io.winnow.tornado.runtime.workaround.Bytecode;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/**
 * A caller's static method over TornadoVM's arrays, as a stage.
 *
 * <p>On a device the sizes of its arrays are compiled in. So on every backend it gets arrays of its own, of the full
 * capacity, in which the last element of a shorter run is repeated to the end.
 *
 * @param launcher makes its task on a device
 * @param code of the method and of those that it calls
 * @param call calls it as Java, on the sources and then the output
 * @param split the same for a share of its loop, if that can be split among threads
 */
public record UserMethod(
        String name,
        Launcher launcher,
        List<Bytecode> code,
        Consumer<List<TornadoNativeArray>> call,
        Supplier<Optional<SplitLoop>> split)
        implements UserCode {
    /** Makes the task of the method, on the sources and then the output. */
    public interface Launcher {
        Task task(Grid grid, List<TornadoNativeArray> arrays);
    }

    /** Some turns of a loop may take longer than others, which more shares than threads even out. */
    private static final int SHARES_PER_THREAD = 4;

    /** These two marks differ in every width. */
    private static final List<Integer> MARKS = List.of(0x5A3C_69A5, 0x2D71_4B96);

    @Override
    public CompiledStep onHost(Step.UserStage step, List<MemorySegment> sources, MemorySegment out, Threads threads) {
        List<TornadoNativeArray> arrays = arrays(
                step,
                (length, width) -> NativeArrays.view(new HostBuffer(Arena.ofAuto(), (long) length * width), width));
        int capacity = step.arrayLength(step.out());
        int shares = Math.min(capacity, SHARES_PER_THREAD * threads.threads());
        Optional<SplitLoop> loop =
                threads.threads() > 1 && shares > 1 && !isInitialisingAClass() ? split.get() : Optional.empty();
        return new CompiledStep(
                "the caller's method, as Java on " + (loop.isPresent() ? "all threads" : "one thread"), sizes -> {
                    int length = sizes.length(step.out());
                    if (length > 0) {
                        threads.runEach(
                                sources.size(),
                                s -> pad(
                                        sources.get(s),
                                        sizes.length(step.sources().get(s)),
                                        arrays.get(s)));
                        if (loop.isPresent()) {
                            threads.runEach(shares, share -> loop.get().run(arrays, share, shares, capacity));
                        } else {
                            call.accept(arrays);
                        }
                        Elements.copy(
                                arrays.getLast().getSegment(),
                                0,
                                out,
                                0,
                                length,
                                step.out().width());
                    }
                });
    }

    /** Other threads could not use that class until this one had finished, which would be never. */
    private static boolean isInitialisingAClass() {
        return StackWalker.getInstance()
                .walk(frames -> frames.anyMatch(frame -> frame.getMethodName().equals("<clinit>")));
    }

    private static void pad(MemorySegment source, int length, TornadoNativeArray array) {
        MemorySegment target = array.getSegment();
        int width = array.getElementSize();
        Elements.copy(source, 0, target, 0, length, width);
        for (long filled = length; filled < array.getSize(); filled += filled - length + 1) {
            int count = (int) Math.min(filled - length + 1, array.getSize() - filled);
            Elements.copy(target, length - 1, target, (int) filled, count, width);
        }
    }

    /** The method cannot check in. It is known to have run once it has overwritten a mark in its output. */
    public CompiledStep onDevice(LoweringContext context, Step.UserStage step) {
        int capacity = step.out().capacity().length();
        if (capacity == 0) {
            return CompiledStep.NONE;
        }
        List<TornadoNativeArray> arrays = arrays(step, context::allocate);
        List<CompiledStep> loads = IntStream.range(0, step.sources().size())
                .mapToObj(s -> load(
                        context,
                        step.sources().get(s),
                        arrays.get(s),
                        step.arrayLength(step.sources().get(s))))
                .toList();
        MoveLauncher moves = MoveLauncher.ofWidth(step.out().width());
        Pass work = context.pass(
                moves.mark(arrays.getLast()),
                launcher.task(Grid.loopOver(capacity), arrays),
                moves.takeMarked(arrays.getLast(), context.of(step.out())));
        return new CompiledStep("the caller's method, as a kernel", sizes -> {
            int length = sizes.length(step.out());
            if (length > 0) {
                loads.forEach(load -> load.action().accept(sizes));
                if (MARKS.stream().allMatch(mark -> leaves(work, mark, length))) {
                    throw new BackendException(name + " was not launched, or did not write its output's first element");
                }
            }
        });
    }

    private static CompiledStep load(
            LoweringContext context, Buffer source, TornadoNativeArray array, int arrayLength) {
        return context.batched(
                "pad",
                List.of(MoveLauncher.ofWidth(source.width()).pad(context.of(source), array, arrayLength)),
                (pass, sizes) -> pass.runOver(sizes.length(source)));
    }

    private static boolean leaves(Pass work, int mark, int length) {
        work.set(MoveSlots.MARK, mark).set(Slots.LENGTH, length).run(1, length, length);
        return work.get(Slots.RESULT) != 0;
    }

    private static List<TornadoNativeArray> arrays(
            Step.UserStage step, BufferPool.Allocator<TornadoNativeArray> allocator) {
        return Stream.concat(step.sources().stream(), Stream.of(step.out()))
                .map(buffer -> NativeArrays.typed(
                        allocator
                                .allocate(step.arrayLength(buffer), buffer.width())
                                .getSegmentWithHeader(),
                        new Buffer(buffer.id(), buffer.name(), buffer.type(), Shape.of(step.arrayLength(buffer)))))
                .toList();
    }
}
