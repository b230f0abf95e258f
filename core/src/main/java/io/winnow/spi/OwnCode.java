package io.winnow.spi;

import java.lang.foreign.MemorySegment;
import java.util.List;

/** A caller's own stage. The module that made it knows how to compile it, and {@code core} only how to call it. */
public interface OwnCode {
    /** Makes what runs it as Java, on this memory of the step's sources and its output. */
    Executable.Stage onHost(Step.Own step, List<MemorySegment> sources, MemorySegment out);
}
