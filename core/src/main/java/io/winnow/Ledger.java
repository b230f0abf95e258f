package io.winnow;

import io.winnow.spi.Buffer;
import io.winnow.spi.Program;
import io.winnow.spi.Sizes;
import io.winnow.spi.Step;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The costs of a pipeline's last run, from which a {@link Profile} is made on request. */
final class Ledger {
    private final Program program;
    private final long[] stepNanos;

    /** By buffer: the transfer of each input and output. */
    private final long[] transferNanos;

    private final long[] transferBytes;

    Ledger(Program program) {
        this.program = program;
        stepNanos = new long[program.steps().size()];
        transferNanos = new long[program.bufferCount()];
        transferBytes = new long[program.bufferCount()];
    }

    void clear() {
        Arrays.fill(transferNanos, 0);
        Arrays.fill(transferBytes, 0);
    }

    void ran(int step, long startNanos) {
        stepNanos[step] = System.nanoTime() - startNanos;
    }

    void moved(Buffer port, int elements, long startNanos) {
        transferNanos[port.id()] = elements == 0 ? 0 : System.nanoTime() - startNanos;
        transferBytes[port.id()] = (long) elements * port.width();
    }

    /** Adds the host's copy of an output to its download, if there was one. */
    void copied(Buffer port, int elements, long startNanos) {
        moved(
                port,
                Math.max(elements, (int) (transferBytes[port.id()] / port.width())),
                startNanos - transferNanos[port.id()]);
    }

    Profile profile(Backend backend, Sizes sizes, long scratchBytes) {
        Set<Buffer> unread = new HashSet<>(program.inputs());
        List<Profile.Entry> entries = new ArrayList<>();
        for (Step step : program.steps()) {
            List<Buffer> read = step.elementsRead();
            long bytes = Stream.concat(read.stream(), step.writes().stream())
                    .distinct()
                    .mapToLong(buffer -> (long) sizes.length(buffer) * buffer.width())
                    .sum();
            entries.add(new Profile.Entry(
                    name(step),
                    transfers(read.stream().filter(unread::remove).toList()),
                    new Profile.Cost(Duration.ofNanos(stepNanos[entries.size()]), bytes),
                    transfers(step.writes())));
        }
        return new Profile(backend, List.copyOf(entries), scratchBytes);
    }

    private Profile.Cost transfers(List<Buffer> buffers) {
        return new Profile.Cost(
                Duration.ofNanos(
                        buffers.stream().mapToLong(b -> transferNanos[b.id()]).sum()),
                buffers.stream().mapToLong(b -> transferBytes[b.id()]).sum());
    }

    static String name(Step step) {
        String reads = step.reads().stream().map(Buffer::name).collect(Collectors.joining(", "));
        String writes = step.writes().stream()
                .map(out -> "%s %s[%s]".formatted(out.name(), out.type(), out.capacity()))
                .collect(Collectors.joining(", "));
        return writes.isEmpty() ? "check " + reads : reads + " -> " + writes;
    }
}
