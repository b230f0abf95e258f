package io.winnow.benchmarks;

import io.winnow.Backend;
import io.winnow.BackendException;
import io.winnow.Device;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** {@code scripts/bench [--backend NAME] [--only ID,...]}. The G rows need a GPU, and the C rows always use the CPU. */
public final class Main {
    private static final List<String> IDS = List.of("G1", "G4", "C1", "C4");

    private Main() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        Map<String, String> options = new HashMap<>(Map.of("--backend", "auto", "--only", String.join(",", IDS)));
        for (int i = 0; i < args.length; i += 2) {
            if (i + 1 == args.length || options.replace(args[i], args[i + 1]) == null) {
                usage();
            }
        }
        List<String> only = List.of(options.getOrDefault("--only", "").split(",", -1));
        if (!IDS.containsAll(only)) {
            usage();
        }
        try {
            run(Backend.named(options.getOrDefault("--backend", "")), only);
        } catch (BackendException | IllegalArgumentException e) {
            System.err.println("bench: " + e.getMessage());
            System.exit(1);
        }
    }

    private static void run(Backend backend, List<String> only) throws IOException, InterruptedException {
        Device device = backend.device();
        System.out.printf("%s: %s%n%s%n", device.backend(), device.description(), Row.HEADER);
        for (String id : only) {
            if (id.startsWith("G") && !device.gpu()) {
                System.out.println(id + "  not run: it needs a GPU");
                continue;
            }
            switch (id) {
                case "G1" -> GpuWorkloads.batches(backend).print();
                case "G4" -> GpuWorkloads.argsort(backend).print();
                case "C1" ->
                    threadCounts()
                            .forEach(threads -> IntStream.of(4, 9, 16)
                                    .forEach(length -> CpuWorkloads.batches(length, threads)
                                            .print()));
                default ->
                    threadCounts()
                            .forEach(threads -> CpuWorkloads.argsort(threads).print());
            }
        }
    }

    private static IntStream threadCounts() {
        return IntStream.of(1, Runtime.getRuntime().availableProcessors()).distinct();
    }

    private static void usage() {
        System.err.println("usage: bench [--backend NAME] [--only " + String.join(",", IDS) + "]");
        System.exit(2);
    }
}
