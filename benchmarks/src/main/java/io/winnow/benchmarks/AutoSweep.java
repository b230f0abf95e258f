package io.winnow.benchmarks;

import static io.winnow.ColumnType.FLOAT32;

import io.winnow.Backend;
import io.winnow.Reduction;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** {@code auto} beside each backend, from host to host. Where their times cross is what {@code Tuning} records. */
final class AutoSweep {
    private static final int SIDE = 10_000;
    private static final int[] SIDES = {10, 50, 100, 160, 250, 400, 630, 1000, 3160, SIDE};

    private record Kind(String name, boolean image, Compiled.Work work) {
        Data data(int side) {
            return image ? Data.image(side, side) : Data.keys(FLOAT32, side * side);
        }
    }

    private static final List<Kind> KINDS = List.of(
            new Kind("batches of 20", false, GpuWorkloads.sort(20)),
            new Kind("batches of 100", false, GpuWorkloads.sort(100)),
            new Kind("sort", false, in -> List.of(in.getFirst().sort())),
            new Kind("argsort", false, in -> List.of(in.getFirst().argsort())),
            new Kind("5x5 median", true, GpuWorkloads.median(5)),
            new Kind("running maximum", false, in -> List.of(in.getFirst().scan(Reduction.MAX))));

    /** A kind's pipelines serve all its lengths. */
    private static final Map<List<Object>, Compiled> OPEN = new HashMap<>();

    private AutoSweep() {}

    static Stream<Case> cases(Backend gpu) {
        return KINDS.stream()
                .flatMap(kind -> IntStream.of(SIDES)
                        .mapToObj(side -> new Case(
                                "auto",
                                "%s, %d floats".formatted(kind.name, side * side),
                                Backend.AUTO.threads(),
                                0,
                                pace(side),
                                () -> contender(kind, side, Backend.AUTO),
                                peer(kind, side, Backend.CPU),
                                peer(kind, side, gpu))));
    }

    private static Pace pace(int side) {
        return side <= 1000 ? Pace.IN_TURNS : Pace.BRIEF;
    }

    private static Peer peer(Kind kind, int side, Backend backend) {
        return new Peer(
                "Winnow on " + backend,
                true,
                new Peer.InJvm(pace(side), Object.class.getName(), () -> contender(kind, side, backend)));
    }

    private static Contender contender(Kind kind, int side, Backend backend) {
        List<Object> key = List.of(kind, backend);
        Compiled compiled = OPEN.computeIfAbsent(
                        key, _ -> new Compiled(backend, List.of(kind.data(SIDE)), kind.work).travelling())
                .fill(List.of(kind.data(side)));
        // Whichever side came first would otherwise pay for the JIT's work on all three.
        for (long start = System.nanoTime(); side == SIDES[0] && System.nanoTime() - start < 150_000_000L; ) {
            compiled.run();
        }
        return Contender.of(compiled::run, () -> {
            long checksum = compiled.checksum();
            if (side == SIDE) {
                OPEN.remove(key);
                compiled.close();
            }
            return checksum;
        });
    }
}
