package io.winnow.internal.run;

import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.Program;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;

/** The costs of a pipeline's last run, from which a profile is made on request. */
public final class RunTimings {
    private final long[] stepNanos;

    /** By buffer: the transfer of each input and output. */
    private final long[] transferNanos;

    private final long[] transferBytes;

    public RunTimings(Program program) {

        stepNanos = new long[program.steps().size()];
        transferNanos = new long[program.bufferCount()];
        transferBytes = new long[program.bufferCount()];
    }

    public void clear() {
        Arrays.fill(transferNanos, 0);
        Arrays.fill(transferBytes, 0);
    }

    public void ran(int step, long startNanos) {
        stepNanos[step] = System.nanoTime() - startNanos;
    }

    public void addToLastStep(long startNanos) {
        stepNanos[stepNanos.length - 1] += System.nanoTime() - startNanos;
    }

    public void moved(Buffer port, int elements, long startNanos) {
        transferNanos[port.id()] = elements == 0 ? 0 : System.nanoTime() - startNanos;
        transferBytes[port.id()] = (long) elements * port.width();
    }

    /** Adds the host's copy of an output to its download, if there was one. */
    public void copied(Buffer port, int elements, long startNanos) {
        moved(
                port,
                Math.max(elements, (int) (transferBytes[port.id()] / port.width())),
                startNanos - transferNanos[port.id()]);
    }

    public Duration timeOf(int step) {
        return Duration.ofNanos(stepNanos[step]);
    }

    public Duration transferTime(List<Buffer> ports) {
        return Duration.ofNanos(
                ports.stream().mapToLong(port -> transferNanos[port.id()]).sum());
    }

    public long transferBytes(List<Buffer> ports) {
        return ports.stream().mapToLong(port -> transferBytes[port.id()]).sum();
    }
}
