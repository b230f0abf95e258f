package io.winnow.tornado.check;

import static io.winnow.tornado.launch.Argument.CONTROL;
import static io.winnow.tornado.launch.Argument.asIntArray;

import io.winnow.BackendException;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.Check;
import io.winnow.internal.step.Checks;
import io.winnow.internal.step.CompiledStep;
import io.winnow.internal.step.Sizes;
import io.winnow.tornado.kernel.Slots;
import io.winnow.tornado.launch.Grid;
import io.winnow.tornado.launch.Pass;
import io.winnow.tornado.launch.Task;
import io.winnow.tornado.runtime.LoweringContext;
import io.winnow.tornado.runtime.workaround.DeviceThread;
import java.lang.foreign.MemorySegment;
import java.util.Optional;
import java.util.function.Consumer;
import uk.ac.manchester.tornado.api.common.TornadoFunctions.Task2;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/** Makes the passes that check indices and offsets. Kernels check no bounds, so none may see values that failed. */
public record CheckLowering(LoweringContext context) {
    private static final Task2<IntArray, IntArray> CHECK_INDICES = Validation::checkIndices;
    private static final Task2<IntArray, IntArray> CHECK_OFFSETS = Validation::checkOffsets;

    public CompiledStep indices(Check.ValidIndices check) {
        Pass pass = pass(CHECK_INDICES, check.indices());
        return new CompiledStep("indices in range", sizes -> {
            if (!check.holdsUnread(sizes) || !context.isLive()) {
                pass.set(Slots.LENGTH, check.bound(sizes));
                verify(pass, check.indices(), sizes, indices -> Checks.indices(check, indices, sizes));
            }
        });
    }

    public CompiledStep offsets(Check.ValidOffsets check) {
        Pass pass = pass(CHECK_OFFSETS, check.offsets());
        return new CompiledStep("offsets in order and in range", sizes -> {
            pass.set(Slots.LENGTH, sizes.length(check.column()))
                    .set(CheckSlots.LONGEST_ALLOWED, check.oddEven() ? Checks.ODD_EVEN_LIMIT : Integer.MAX_VALUE);
            verify(pass, check.offsets(), sizes, offsets -> Checks.offsets(check, offsets, sizes));
        });
    }

    /** Where the host cannot stop a run, later steps read a copy of the values, which is all zeros if they fail. */
    private Pass pass(Task2<IntArray, IntArray> kernel, Buffer values) {
        TornadoNativeArray given = context.of(values);
        Task check = Task.of(Grid.LOOP, kernel, CONTROL, asIntArray(given));
        return context.isLive()
                ? context.pass(check)
                : context.pass(
                        check,
                        Task.of(
                                Grid.LOOP,
                                Validation::guard,
                                CONTROL,
                                asIntArray(given),
                                asIntArray(context.substitute(values))));
    }

    /** What is wrong if this pass reports a fault, or nothing if it is not a check. */
    public static Optional<String> rule(Pass pass) {
        Task first = pass.tasks().getFirst();
        if (first.launches(CHECK_INDICES)) {
            return Optional.of("an index is out of range");
        }
        return first.launches(CHECK_OFFSETS)
                ? Optional.of("its offsets decrease or are out of range")
                : Optional.empty();
    }

    /** Runs a check. Only if it fails do the values come to the host, which finds the first fault and words it. */
    private void verify(Pass pass, Buffer values, Sizes sizes, Consumer<MemorySegment> explain) {
        pass.set(Slots.COUNT, sizes.length(values)).runEach(sizes.length(values));
        if (pass.get(Slots.RESULT) != 0) {
            MemorySegment onHost = context.fetch(values, sizes);
            try {
                explain.accept(onHost);
            } catch (IllegalArgumentException e) {
                throw new DeviceThread.Refusal(e);
            } catch (ArithmeticException e) {
                throw new DeviceThread.Refusal(() -> {
                    throw e;
                });
            }
            throw new BackendException("the device found a fault in " + values.name() + " that is not there");
        }
    }
}
