package io.winnow.internal.step;

import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.function.IntConsumer;

/** A caller's own stage. The module that made it knows how to compile it, and {@code core} only how to call it. */
public interface UserCode {
    /** The threads that a stage may use. */
    interface Threads {
        int threads();

        /** Runs tasks {@code 0} to {@code tasks - 1}, and returns when all have ended. */
        void runEach(int tasks, IntConsumer task);
    }

    /** Makes what runs it as Java, on this memory of the step's sources and its output. */
    CompiledStep onHost(Step.UserStage step, List<MemorySegment> sources, MemorySegment out, Threads threads);
}
