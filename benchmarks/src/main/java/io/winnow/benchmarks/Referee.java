package io.winnow.benchmarks;

import io.winnow.Backend;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;

/** Times each side of a case, and makes sure that their outputs agree. */
final class Referee {
    private static final long COPIED_ON_GPU = 1L << 29;

    private final Backend backend;
    private final boolean quick;
    private final Programs programs;
    private final Map<String, Measurement> winnows = new HashMap<>();
    private Optional<Measurement> gpuCopy = Optional.empty();

    Referee(Backend backend, boolean quick, Programs programs) {
        this.backend = backend;
        this.quick = quick;
        this.programs = programs;
    }

    Measurement winnow(Case workload) throws IOException {
        Measurement known = winnows.get(workload.key());
        if (known == null) {
            known = workload.pace() == Pace.COLD
                    ? launch(workload)
                    : Bout.measure(backend, workload, Bout.WINNOW, workload.pace(), quick);
            winnows.put(workload.key(), known);
        }
        return known;
    }

    /** Each case has a cache of kernels to itself, which is empty at its first launch. */
    private Measurement launch(Case workload) throws IOException {
        Path cache = programs.folder().resolve("cache" + workload.key().hashCode());
        return Bout.measure(
                backend, workload, Bout.WINNOW, Pace.COLD, quick, "-XX:-AlwaysPreTouch", "-Dwinnow.cache=" + cache);
    }

    /** The sides take turns for as many rounds as the pace has, and each keeps its best median. The sweep goes on only with a case that is too slow. */
    List<Row> compare(Case workload) throws IOException {
        programs.keepOnlyDataOf(workload.peers());
        List<Row> best = round(workload);
        for (int round = 1; round < workload.pace().rounds() && !best.stream().allMatch(Sweep::passes); round++) {
            winnows.remove(workload.key());
            List<Row> next = round(workload);
            for (int side = 0; side < next.size(); side++) {
                best.set(side, best.get(side).orFaster(next.get(side)));
            }
        }
        return withOneBar(best);
    }

    private List<Row> round(Case workload) throws IOException {
        Measurement winnow = winnow(workload);
        double millis = workload.pace() == Pace.COLD
                ? Objects.requireNonNull(winnow.facts().get(Measurement.Fact.COMPILE_MILLIS))
                : winnow.millis();
        List<Row> rows = new ArrayList<>();
        for (Peer peer : workload.peers()) {
            Double theirs = time(workload, rows.size(), winnow).orElse(null);
            rows.add(new Row(
                    workload.id(), workload.name(), workload.threads(), peer.name(), peer.bar(), millis, theirs));
        }
        return rows;
    }

    static List<Row> withOneBar(List<Row> rows) {
        Optional<Row> fastest = rows.stream()
                .filter(Row::bar)
                .min(Comparator.comparingDouble(row -> Objects.requireNonNullElse(row.peerMillis(), Double.MAX_VALUE)));
        return rows.stream()
                .map(r -> new Row(
                        r.id(),
                        r.name(),
                        r.threads(),
                        r.peer(),
                        fastest.equals(Optional.of(r)),
                        r.winnowMillis(),
                        r.peerMillis()))
                .toList();
    }

    private Optional<Double> time(Case workload, int side, Measurement winnow) throws IOException {
        Peer peer = workload.peers().get(side);
        Function<Measurement, Double> checked = theirs -> {
            if (theirs.checksum() != winnow.checksum()) {
                throw new IllegalStateException(
                        "in %s, the outputs of Winnow and %s differ".formatted(workload.key(), peer.name()));
            }
            return theirs.millis();
        };
        return switch (peer.source()) {
            case Peer.InJvm inJvm when !isInstalled(inJvm.needs()) -> Optional.empty();
            case Peer.InJvm inJvm ->
                Optional.of(Bout.measure(backend, workload, side, inJvm.pace(), quick))
                        .map(checked);
            case Peer.Job job -> programs.measure(job).map(job.sorts() ? checked : Measurement::millis);
            case Peer.Scaled(Case other, int factor) ->
                Optional.of(factor * winnow(other).millis());
            case Peer.Copies(int factor, boolean onGpu) -> {
                double bytes = Objects.requireNonNull(winnow.facts().get(Measurement.Fact.COLUMN_BYTES));
                yield copyMillis(bytes, workload.threads(), onGpu).stream()
                        .boxed()
                        .map(millis -> factor * millis)
                        .findFirst();
            }
            case Peer.Limit(double millis) -> Optional.of(millis);
            case Peer.Relaunch() ->
                Optional.of(launch(workload)).map(later -> {
                    var _ = checked.apply(later);
                    return later.facts().get(Measurement.Fact.COMPILE_MILLIS);
                });
        };
    }

    private static boolean isInstalled(String className) {
        return ClassLoader.getSystemResource(className.replace('.', '/') + ".class") != null;
    }

    /** The time that reading a case's inputs and writing its outputs would take at the speed of a large copy. */
    OptionalDouble floorMillis(Case workload, boolean onGpu) throws IOException {
        return workload.bytes() == 0
                ? OptionalDouble.empty()
                : copyMillis((double) workload.bytes(), workload.threads(), onGpu);
    }

    private OptionalDouble copyMillis(double bytes, int threads, boolean onGpu) throws IOException {
        if (!onGpu) {
            Case copy = CpuWorkloads.copy(threads);
            return OptionalDouble.of(winnow(copy).millis() * bytes / copy.bytes());
        }
        if (gpuCopy.isEmpty()) {
            gpuCopy = programs.measure(new Peer.Job(Peer.Program.CUB, false, List.of("copy", COPIED_ON_GPU)));
        }
        return gpuCopy.stream()
                .mapToDouble(copy -> copy.millis() * bytes / (2 * COPIED_ON_GPU))
                .findFirst();
    }
}
