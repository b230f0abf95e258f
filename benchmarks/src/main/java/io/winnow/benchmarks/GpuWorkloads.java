package io.winnow.benchmarks;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import io.winnow.Backend;
import io.winnow.Column;
import io.winnow.Flow;
import io.winnow.Node;
import io.winnow.Pipeline;
import io.winnow.Segments;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.function.UnaryOperator;

/** Pipelines whose data is already on the device, beside CUB, which runs as another process on the same keys. */
final class GpuWorkloads {
    private static final int RUNS = 1001;

    private GpuWorkloads() {}

    static Row batches(Backend backend) throws IOException, InterruptedException {
        Column keys = Column.of(Data.doubles(2_073_600 * 32));
        return compare(
                "G1",
                "2,073,600 x 32 doubles",
                "CUB DeviceSegmentedSort",
                backend,
                keys,
                node -> node.sort(Segments.ofLength(32)));
    }

    static Row argsort(Backend backend) throws IOException, InterruptedException {
        Column keys = Column.of(Data.floats(30_000_000));
        return compare("G4", "stable argsort of 30M floats", "CUB DeviceRadixSort", backend, keys, Node::argsort);
    }

    private static Row compare(
            String id, String workload, String peer, Backend backend, Column keys, UnaryOperator<Node> sort)
            throws IOException, InterruptedException {
        Flow flow = new Flow();
        Node input = flow.input("keys", keys.type(), keys.length());
        Node output = flow.output(sort.apply(input));
        long start = System.nanoTime();
        try (Pipeline pipeline = flow.compile(backend)) {
            double compile = (System.nanoTime() - start) / 1e9;
            pipeline.input(input).copyFrom(keys);
            double winnow = Timing.medianMillis(RUNS, () -> {}, pipeline::run);
            String described =
                    String.format(Locale.ROOT, "%s on %s, compiled in %.1f s", workload, pipeline.backend(), compile);
            return new Row(
                    id,
                    described,
                    winnow,
                    peer,
                    cub(id, keys.memory(), pipeline.output(output).memory()));
        }
    }

    /** CUB's median time, once its output has been found equal to Winnow's; or NaN if it was not compiled. */
    private static double cub(String id, MemorySegment keys, MemorySegment ours)
            throws IOException, InterruptedException {
        Path program = Path.of(System.getProperty("winnow.bench.cub", ""));
        if (!Files.isRegularFile(program)) {
            return Double.NaN;
        }
        Path file = Files.createTempFile("winnow-bench", ".bin");
        try {
            Files.write(file, keys.toArray(JAVA_BYTE));
            Process process = new ProcessBuilder(program.toString(), id, file.toString(), String.valueOf(RUNS))
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start();
            String millis = new String(process.getInputStream().readAllBytes(), StandardCharsets.US_ASCII);
            if (process.waitFor() != 0) {
                throw new IOException(program + " failed");
            }
            Data.requireSame(ours, MemorySegment.ofArray(Files.readAllBytes(file)));
            return Double.parseDouble(millis);
        } finally {
            Files.delete(file);
        }
    }
}
