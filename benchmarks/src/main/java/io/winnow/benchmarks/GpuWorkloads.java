package io.winnow.benchmarks;

import static io.winnow.ColumnType.FLOAT32;
import static io.winnow.ColumnType.FLOAT64;
import static io.winnow.Direction.DESCENDING;

import io.winnow.Backend;
import io.winnow.ColumnType;
import io.winnow.Segments;
import io.winnow.Selection;
import io.winnow.Window;
import java.util.List;
import java.util.stream.Stream;

/** The rows for a GPU that have bars. The data is on the device, except in G7. */
final class GpuWorkloads {
    static final int KEYS = 2_073_600 * 32;
    static final int ROWS = 30_000_000;
    static final Data IMAGE = Data.image(2160, 3840);

    private static final String SEGMENTED = "CUB DeviceSegmentedSort";

    private GpuWorkloads() {}

    static Stream<Case> g1(Backend backend) {
        return Stream.of(withOtherPeers("G1", backend, FLOAT64, 32));
    }

    static Stream<Case> g2(Backend backend) {
        return Stream.of(FLOAT32, FLOAT64)
                .flatMap(type -> Stream.of(8, 100, 1024).map(length -> withOtherPeers("G2", backend, type, length)));
    }

    static Stream<Case> g3(Backend backend) {
        Data offsets = Data.powerLawOffsets(KEYS);
        return Stream.of(FLOAT32, FLOAT64)
                .map(type ->
                        ragged("G3", plural(type) + " in power-law segments", backend, Data.keys(type, KEYS), offsets));
    }

    static Stream<Case> g4(Backend backend) {
        return Stream.of(argsort(backend, Data.keys(FLOAT32, ROWS)));
    }

    static Stream<Case> g5(Backend backend) {
        List<Data> columns = Data.structs(ROWS);
        Object[] job = Stream.concat(Stream.of("by-key"), columns.stream()).toArray();
        return Stream.of(resident(
                "G5",
                "30M structs by key",
                backend,
                columns,
                Compiled.sortByFirst(),
                Peer.cub("CUB SortPairs and seven gathers", job).withBar()));
    }

    static Stream<Case> g6(Backend backend) {
        return Stream.of(3, 5, 9).map(side -> median(backend, side));
    }

    static Stream<Case> g7(Backend backend) {
        Data keys = Data.keys(FLOAT64, KEYS);
        Peer.Job copies = new Peer.Job(Peer.Program.CUB, false, List.of("round-trip", keys.byteSize()));
        return Stream.of(new Case(
                "G7",
                "G1 from host to host",
                1,
                0,
                Pace.GPU,
                () -> Compiled.on(backend, List.of(keys), sort(32)).travelling(),
                new Peer("two pinned cudaMemcpy", true, copies),
                Peer.cub(SEGMENTED + ", with no transfer", "batches", FLOAT64, keys, 32)));
    }

    /** Both sides give values and positions. Only the values are compared, since PyTorch breaks ties as it likes. */
    static Stream<Case> g8(Backend backend) {
        Data keys = Data.keys(FLOAT32, KEYS);
        Compiled.Work work = in -> {
            Selection top = in.getFirst().top(10, DESCENDING, Segments.ofLength(1024));
            return List.of(top.values(), top.positions());
        };
        return Stream.of(new Case(
                "G8",
                "top 10 of each 1024 floats",
                1,
                keys.byteSize(),
                Pace.GPU,
                () -> Compiled.on(backend, List.of(keys), work).checkedBy(outputs -> Checksum.of(outputs[0])),
                Peer.python("torch.topk", "torch_topk", keys, 1024, 10).withBar()));
    }

    static Stream<Case> g9(Backend backend) {
        Data keys = Data.keys(FLOAT32, KEYS);
        Data values = Data.multiples(KEYS, 1);
        return Stream.of(resident(
                "G9",
                "pairs of a float and an int in batches of 32",
                backend,
                List.of(keys, values),
                Compiled.sortByFirst(Segments.ofLength(32)),
                Peer.cub("CUB StableSortPairs", "pairs", keys, values, 32).withBar()));
    }

    static Stream<Case> g10(Backend backend) {
        Case g6 = median(backend, 5);
        return Stream.of(new Case(
                "G10",
                "5x5 median in a user's own kernel",
                1,
                g6.bytes(),
                Pace.GPU,
                () -> usersOwnMedian(backend),
                g6.peers()));
    }

    /** Found by name, since it is compiled only where there is an SDK. Without one there is no GPU, and no call. */
    private static Contender usersOwnMedian(Backend backend) {
        try {
            return Class.forName("io.winnow.benchmarks.TornadoContender")
                    .asSubclass(Contender.class)
                    .getDeclaredConstructor(Backend.class, Data.class)
                    .newInstance(backend, IMAGE);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("the user's own kernel did not start", e);
        }
    }

    private static Case withOtherPeers(String id, Backend backend, ColumnType type, int length) {
        Data keys = Data.keys(type, KEYS);
        Case batches = batches(id, backend, keys, length);
        String fixed = length < 1024 ? "CUB WarpMergeSort" : "CUB BlockRadixSort";
        return batches.as(
                id,
                batches.name(),
                batches.peers().getFirst().withBar(),
                Peer.cub(fixed + " of that length", "fixed", type, keys, length),
                Peer.python("torch.sort, with indices", "torch_sort", type, keys, length));
    }

    static Case batches(String id, Backend backend, Data keys, int length) {
        return resident(
                id,
                plural(keys.type()) + " in batches of " + length,
                backend,
                List.of(keys),
                sort(length),
                Peer.cub(SEGMENTED, "batches", keys.type(), keys, length));
    }

    static Case ragged(String id, String name, Backend backend, Data keys, Data offsets) {
        return resident(
                id,
                name,
                backend,
                List.of(keys, offsets),
                in -> List.of(in.getFirst().sort(Segments.ofOffsets(in.getLast()))),
                Peer.cub(SEGMENTED, "ragged", keys.type(), keys, offsets).withBar());
    }

    static Case argsort(Backend backend, Data keys) {
        return resident(
                "G4",
                "stable argsort of 30M floats",
                backend,
                List.of(keys),
                in -> List.of(in.getFirst().argsort()),
                Peer.cub("CUB DeviceRadixSort::SortPairs", "by-key", keys).withBar());
    }

    static Case median(Backend backend, int side) {
        return resident(
                "G6",
                "%1$dx%1$d median of a 4K float image".formatted(side),
                backend,
                List.of(IMAGE),
                median(side),
                Peer.python(
                                "CuPy median_filter",
                                "cupy_median",
                                IMAGE,
                                IMAGE.shape().columns(),
                                side)
                        .withBar());
    }

    static Compiled.Work median(int side) {
        return in -> List.of(in.getFirst().rankFilter(Window.median(side, side)));
    }

    static Compiled.Work sort(int length) {
        return in -> List.of(in.getFirst().sort(Segments.ofLength(length)));
    }

    /** Each input as long as the first has an output of its size. */
    private static Case resident(
            String id, String name, Backend backend, List<Data> inputs, Compiled.Work work, Peer peer) {
        long bytes = inputs.stream()
                .mapToLong(data -> (data.length() == inputs.getFirst().length() ? 2 : 1) * data.byteSize())
                .sum();
        return new Case(id, name, 1, bytes, Pace.GPU, () -> Compiled.on(backend, inputs, work), peer);
    }

    private static String plural(ColumnType type) {
        return type == FLOAT32 ? "floats" : "doubles";
    }
}
