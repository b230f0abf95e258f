package io.winnow.benchmarks;

import static io.winnow.ColumnType.FLOAT32;
import static io.winnow.ColumnType.FLOAT64;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import io.winnow.Backend;
import io.winnow.Column;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** The rows that vary one thing about a workload of {@link GpuWorkloads}. */
final class GpuSweeps {
    private static final int KEYS = GpuWorkloads.KEYS;

    private GpuSweeps() {}

    /** For the chart. Each length divides the number of keys. */
    static Stream<Case> lengths(Backend backend) {
        return Stream.of(2, 4, 8, 16, 32, 64, 100, 256, 512, 1024, 4096, 16_384, 81_920, 1_105_920)
                .map(length -> GpuWorkloads.batches("lengths", backend, Data.keys(FLOAT32, KEYS), length));
    }

    static Stream<Case> extremes(Backend backend) {
        int ones = 100_000_000;
        return Stream.of(
                        GpuWorkloads.ragged(
                                "extremes",
                                "one segment of 66M floats",
                                backend,
                                Data.keys(FLOAT32, KEYS),
                                Data.multiples(2, KEYS)),
                        GpuWorkloads.ragged(
                                "extremes",
                                "100M segments of one float",
                                backend,
                                Data.keys(FLOAT32, ones),
                                Data.multiples(ones + 1, 1)))
                .map(ragged -> ragged.as(
                        ragged.id(), ragged.name(), ragged.peers().getFirst().withoutBar()));
    }

    static Stream<Case> spreads(Backend backend) {
        Data offsets = Data.powerLawOffsets(KEYS);
        return Stream.of(
                        spreads(
                                "spreads",
                                spread -> GpuWorkloads.batches("G1", backend, Data.keys(FLOAT64, KEYS, spread), 32)),
                        spreads(
                                "spreads",
                                spread -> GpuWorkloads.ragged(
                                        "G3",
                                        "floats in power-law segments",
                                        backend,
                                        Data.keys(FLOAT32, KEYS, spread),
                                        offsets)),
                        spreads(
                                "spreads",
                                spread -> GpuWorkloads.argsort(backend, Data.keys(FLOAT32, GpuWorkloads.ROWS, spread))))
                .flatMap(cases -> cases);
    }

    /** A workload on keys of each other spread, beside its own time on uniform ones, and beside its first peer. */
    static Stream<Case> spreads(String id, Function<Data.Spread, Case> workload) {
        Case uniform = workload.apply(Data.Spread.UNIFORM);
        return Stream.of(Data.Spread.values()).skip(1).map(spread -> {
            Case other = workload.apply(spread);
            return other.as(
                    id,
                    "%s, %s keys".formatted(uniform.id(), spread),
                    new Peer("twice the time of uniform keys", true, new Peer.Scaled(uniform, 2)),
                    other.peers().getFirst().withoutBar());
        });
    }

    static Stream<Case> scale(Backend backend) {
        List<Data> columns = Data.structs(10 * GpuWorkloads.ROWS);
        return GpuWorkloads.g5(backend)
                .map(g5 -> new Case(
                        "scale",
                        "300M structs by key",
                        1,
                        10 * g5.bytes(),
                        Pace.GPU,
                        () -> Compiled.on(backend, columns, Compiled.sortByFirst())
                                .checkedBy(out -> requireSorted(columns, out)),
                        new Peer("ten times G5", true, new Peer.Scaled(g5, 10))));
    }

    /** With no peer to compare with, each row must be the one that its position says, and follow the one before it. */
    private static long requireSorted(List<Data> columns, Column[] out) {
        MemorySegment[] memory = Stream.of(out).map(Column::memory).toArray(MemorySegment[]::new);
        Parts.run(out[0].length(), Runtime.getRuntime().availableProcessors(), (from, to) -> {
            for (int row = from; row < to; row++) {
                int origin = memory[3].getAtIndex(JAVA_INT, row);
                int before = Math.max(row - 1, 0);
                int step =
                        Float.compare(memory[0].getAtIndex(JAVA_FLOAT, before), memory[0].getAtIndex(JAVA_FLOAT, row));
                boolean right = row == 0 || step < 0 || (step == 0 && memory[3].getAtIndex(JAVA_INT, before) < origin);
                for (int c = 0; c < memory.length; c++) {
                    Data column = columns.get(c);
                    right &= (int) Checksum.bits(memory[c], column.type().byteSize(), row)
                            == (int) column.bits().applyAsLong(origin);
                }
                if (!right || origin < 0 || origin >= out[0].length()) {
                    throw new IllegalStateException("row " + row + " of the output is wrong");
                }
            }
        });
        return 0;
    }

    static Stream<Case> compile(Backend backend) {
        return Catalogue.ENTRIES.stream()
                .filter(entry -> entry.id().matches("G[1-689]|F[1-8]|W(?!16)[0-9]+"))
                .flatMap(entry -> entry.cases().apply(backend))
                .map(c -> new Case(
                        "compile",
                        c.id() + ", " + c.name(),
                        1,
                        0,
                        Pace.COLD,
                        c.winnow(),
                        new Peer("the limit", true, new Peer.Limit(c.id().matches("G[146]") ? 4000 : 8000)),
                        new Peer("a later launch", false, new Peer.Relaunch())));
    }
}
