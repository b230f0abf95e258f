package io.winnow.tornado;

import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.Program;
import io.winnow.tornado.launch.Grid;
import io.winnow.tornado.launch.NativeArrays;
import io.winnow.tornado.launch.Pass;
import io.winnow.tornado.launch.Task;
import io.winnow.tornado.runtime.DeviceTraits;
import io.winnow.tornado.runtime.PassTarget;
import java.lang.foreign.Arena;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import uk.ac.manchester.tornado.api.common.TornadoDevice;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/** Adds up the device memory that a program needs, by lowering it onto stand-ins for its arrays. */
final class MemoryNeed implements PassTarget {
    /** For a pass's control arrays, or an array's header. */
    private static final long OVERHEAD = 1024;

    private final long largestArray;
    private long bytes;
    private boolean impossible;

    private MemoryNeed(long largestArray) {
        this.largestArray = largestArray;
    }

    /** {@code Long.MAX_VALUE} if the device cannot do one of the steps or hold one of the arrays, or a kernel could not index it. */
    static long of(Program program, TornadoDevice device) {
        DeviceTraits traits = DeviceTraits.of(device);
        if (!program.steps().stream().allMatch(traits::canDo)) {
            return Long.MAX_VALUE;
        }
        MemoryNeed need = new MemoryNeed(device.getMaxAllocMemory());
        Map<Buffer, TornadoNativeArray> ports = new HashMap<>();
        program.ports()
                .forEach(port -> ports.put(port, need.scratch(port.capacity().length(), port.width())));
        new GpuCompiler(program, need, traits, true, ports).compile();
        return need.impossible ? Long.MAX_VALUE : need.bytes;
    }

    @Override
    public TornadoNativeArray scratch(int length, int width) {
        long size = (long) length * width + OVERHEAD;
        impossible |= length > Grid.MAX_LENGTH || size >= largestArray;
        bytes += size;
        return NativeArrays.view(
                Arena.ofAuto().allocate(TornadoNativeArray.ARRAY_HEADER + Long.BYTES, Long.BYTES), width);
    }

    @Override
    public Pass pass(Task... tasks) {
        bytes += OVERHEAD;
        return new Pass((_, _, _) -> {}, List.of(tasks));
    }
}
