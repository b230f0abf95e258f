package io.winnow.benchmarks;

import io.winnow.Backend;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Every row of the benchmarks. A row's cases are made only when it is asked for, and their data only when they run. */
final class Catalogue {
    record Entry(String id, boolean onGpu, Function<Backend, Stream<Case>> cases) {}

    private static final List<Entry> SORTS = List.of(
            new Entry("G1", true, GpuWorkloads::g1),
            new Entry("G2", true, GpuWorkloads::g2),
            new Entry("G3", true, GpuWorkloads::g3),
            new Entry("G4", true, GpuWorkloads::g4),
            new Entry("G5", true, GpuWorkloads::g5),
            new Entry("G6", true, GpuWorkloads::g6),
            new Entry("G7", true, GpuWorkloads::g7),
            new Entry("G8", true, GpuWorkloads::g8),
            new Entry("G9", true, GpuWorkloads::g9),
            new Entry("G10", true, GpuWorkloads::g10),
            new Entry("lengths", true, GpuSweeps::lengths),
            new Entry("extremes", true, GpuSweeps::extremes),
            new Entry("spreads", true, GpuSweeps::spreads),
            new Entry("windows", true, backend -> WindowWorkloads.onGpu(backend).squares()),
            new Entry("scale", true, backend -> Stream.concat(GpuSweeps.scale(backend), Jobs.tenfold(backend))),
            new Entry("compile", true, GpuSweeps::compile),
            new Entry("auto", true, AutoSweep::cases),
            onCpu("C1", CpuWorkloads::c1),
            onCpu("C2", CpuWorkloads::c2),
            onCpu("C3", CpuWorkloads::c3),
            onCpu("C4", CpuWorkloads::c4),
            onCpu("C5", CpuWorkloads::c5),
            onCpu("C6", CpuWorkloads::c6),
            onCpu("C7", CpuMedians::c7),
            onCpu("C8", CpuMedians::c8),
            new Entry("short", false, _ -> CpuWorkloads.shortCalls()),
            new Entry("cpu-spreads", false, _ -> CpuWorkloads.spreads()),
            new Entry("cpu-windows", false, _ -> WindowWorkloads.onCpu(1).squares()));

    static final List<Entry> ENTRIES = Stream.of(
                    SORTS.stream(),
                    IntStream.rangeClosed(1, Jobs.ROWS)
                            .mapToObj(row -> new Entry("W" + row, true, backend -> Jobs.onGpu(row, backend))),
                    Stream.of(
                            new Entry("W14", true, Pipelines::w14),
                            new Entry("W15", true, Pipelines::w15),
                            new Entry("W16", true, Pipelines::w16),
                            new Entry("W17", true, Pipelines::w17)),
                    IntStream.rangeClosed(1, Jobs.ROWS)
                            .mapToObj(row -> onCpu("cpu-W" + row, threads -> Jobs.onCpu(row, threads))),
                    Stream.of(
                            onCpu("cpu-W14", Pipelines::cpuW14),
                            onCpu("cpu-W15", Pipelines::cpuW15),
                            onCpu("cpu-W17", Pipelines::cpuW17)),
                    IntStream.rangeClosed(1, WindowWorkloads.ROWS)
                            .mapToObj(row -> new Entry(
                                    "F" + row,
                                    true,
                                    backend -> WindowWorkloads.onGpu(backend).row(row))),
                    IntStream.rangeClosed(1, WindowWorkloads.ROWS)
                            .mapToObj(row -> onCpu(
                                    "cpu-F" + row,
                                    threads -> WindowWorkloads.onCpu(threads).row(row))),
                    sweeps(Sweep::cases))
            .flatMap(entries -> entries)
            .toList();

    /** What the CPU's floor is measured with. */
    private static final Entry COPY = onCpu("copy", threads -> Stream.of(CpuWorkloads.copy(threads)));

    private Catalogue() {}

    private static Stream<Entry> sweeps(Function<Sweep, Stream<Case>> cases) {
        return Stream.of(
                new Entry("sweep", true, backend -> cases.apply(new Sweep("sweep", backend))),
                new Entry("cpu-sweep", false, _ -> cases.apply(new Sweep("cpu-sweep", Backend.CPU.withThreads(1)))));
    }

    /** Once with one thread, and once with all. */
    private static Entry onCpu(String id, IntFunction<Stream<Case>> cases) {
        return new Entry(
                id,
                false,
                _ -> Stream.of(1, Runtime.getRuntime().availableProcessors())
                        .distinct()
                        .flatMap(cases::apply));
    }

    /**
     * The rows with these ids, where {@code gpu} and {@code cpu} stand for all of theirs but the long sweeps, and {@code jobs} and
     * {@code cpu-jobs} for the whole jobs, and {@code filters} and {@code cpu-filters} for the windows.
     */
    static List<Entry> select(List<String> ids) {
        for (String id : ids) {
            if (ENTRIES.stream().noneMatch(entry -> matches(entry, id))) {
                throw new IllegalArgumentException(
                        "there is no row '%s': use gpu, cpu, jobs, cpu-jobs, filters, cpu-filters, %s"
                                .formatted(id, ENTRIES.stream().map(Entry::id).collect(Collectors.joining(", "))));
            }
        }
        return ENTRIES.stream()
                .filter(entry -> ids.stream().anyMatch(id -> matches(entry, id)))
                .toList();
    }

    private static boolean matches(Entry entry, String id) {
        String family = entry.id.endsWith("sweep") ? entry.id : entry.onGpu ? "gpu" : "cpu";
        return Stream.of(
                        entry.id,
                        family,
                        entry.id.replaceFirst("W\\d+", "jobs"),
                        entry.id.replaceFirst("F\\d+", "filters"))
                .anyMatch(id::equalsIgnoreCase);
    }

    static Case find(Backend backend, String key) {
        return Stream.of(ENTRIES.stream(), Stream.of(COPY), sweeps(Sweep::yardsticks))
                .flatMap(entries -> entries)
                .filter(entry -> key.startsWith(entry.id + "/"))
                .flatMap(entry -> entry.cases.apply(backend))
                .filter(workload -> workload.key().equals(key))
                .findFirst()
                .orElseThrow();
    }
}
