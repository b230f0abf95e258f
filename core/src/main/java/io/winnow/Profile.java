package io.winnow;

import io.winnow.internal.run.RunTimings;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.Fusion;
import io.winnow.internal.step.Program;
import io.winnow.internal.step.Sizes;
import io.winnow.internal.step.Step;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Where the time of one run went, step by step. Times are by the wall clock, so they include the host's share. {@link
 * #toString()} is a table for people to read, whose wording may change.
 */
public final class Profile {
    private final Backend backend;
    private final List<Entry> steps;
    private final long scratchBytes;

    Profile(Backend backend, Program program, Fusion fusion, Sizes sizes, RunTimings timings, long scratchBytes) {
        Function<List<Buffer>, Cost> transfers =
                ports -> new Cost(timings.transferTime(ports), timings.transferBytes(ports));
        Set<Buffer> unread = new HashSet<>(program.inputs());

        List<Entry> entries = new ArrayList<>();
        for (int i = 0; i < program.steps().size(); i++) {
            Step step = program.steps().get(i);
            if (fusion.includes(step)) {
                continue;
            }
            List<Buffer> read = fusion.loads(step);
            long bytes = Stream.concat(read.stream(), fusion.stores(step).stream())
                    .distinct()
                    .mapToLong(buffer -> (long) sizes.length(buffer) * buffer.width())
                    .sum();
            entries.add(new Entry(
                    fusion.describe(step),
                    transfers.apply(read.stream().filter(unread::remove).toList()),
                    new Cost(timings.timeOf(i), bytes),
                    transfers.apply(step.writes())));
        }
        this.backend = backend;
        this.steps = List.copyOf(entries);
        this.scratchBytes = scratchBytes;
    }

    /** Where the run took place, which under {@code auto} is the CPU for a short one. */
    public Backend backend() {
        return backend;
    }

    /** In the order of {@link Pipeline#explain()}, unless a short run stayed on the CPU, which fuses other steps. */
    public List<Entry> steps() {
        return steps;
    }

    /** The memory that the pipeline holds on a GPU besides its inputs and outputs, or 0 if it has no GPU. */
    public long scratchBytes() {
        return scratchBytes;
    }

    /** A time, and the bytes moved in it. */
    public static final class Cost {
        private final Duration time;
        private final long bytes;

        Cost(Duration time, long bytes) {
            this.time = time;
            this.bytes = bytes;
        }

        public Duration time() {
            return time;
        }

        public long bytes() {
            return bytes;
        }
    }

    /** The costs of one step. On the CPU, upload and download are the copies that a caller's column may need. */
    public static final class Entry {
        private final String name;
        private final Cost upload;
        private final Cost kernel;
        private final Cost download;

        Entry(String name, Cost upload, Cost kernel, Cost download) {
            this.name = name;
            this.upload = upload;
            this.kernel = kernel;
            this.download = download;
        }

        /** The calls that it works for, and what it reads and writes, for people to read. */
        public String name() {
            return name;
        }

        /** Of the inputs that it is the first to read, if they had been written since the last run. */
        public Cost upload() {
            return upload;
        }

        /** Of its work. The bytes are those of the columns that it reads and writes, each counted once. A GPU runs several steps at a time, and the last of them has the time of all. */
        public Cost kernel() {
            return kernel;
        }

        /** Of the outputs that it writes, if they have been read yet. */
        public Cost download() {
            return download;
        }
    }

    @Override
    public String toString() {
        StringBuilder text = new StringBuilder("profile of the run on " + backend + "\n    ");
        Stream.of("upload", "kernel", "download")
                .forEach(part -> text.append("%12s %9s".formatted(part + " ms", "MB")));
        for (int i = 0; i < steps.size(); i++) {
            Entry step = steps.get(i);
            text.append("\n%3d.".formatted(i + 1));
            for (Cost cost : List.of(step.upload, step.kernel, step.download)) {
                text.append(String.format(Locale.ROOT, "%12.3f %9.3f", cost.time.toNanos() / 1e6, cost.bytes / 1e6));
            }
            text.append("  ").append(step.name);
        }
        return text.append('\n').toString();
    }
}
