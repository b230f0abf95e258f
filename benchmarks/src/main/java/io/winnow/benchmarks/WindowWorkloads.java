package io.winnow.benchmarks;

import static io.winnow.ColumnType.FLOAT32;
import static io.winnow.ColumnType.FLOAT64;
import static io.winnow.ColumnType.UINT16;
import static io.winnow.ColumnType.UINT8;

import io.winnow.Backend;
import io.winnow.Border;
import io.winnow.ColumnType;
import io.winnow.Footprint;
import io.winnow.Rolling;
import io.winnow.Segments;
import io.winnow.Shape;
import io.winnow.Window;
import io.winnow.Winnow;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The rows F1 to F8, and the squares of many sizes for the chart. The CPU gets a quarter of the elements, except in F1. */
record WindowWorkloads(Backend backend, boolean onGpu, int threads) {
    static final int ROWS = 8;

    private static final int SERIES = 1000;
    private static final int FRAMES = 15;

    /** A footprint, and the words from which {@code windows.py} makes the same one. */
    private record Outline(Footprint footprint, String words) {
        static Outline box(int... sides) {
            Footprint box = Footprint.box(sides);
            return new Outline(box, box.toString());
        }

        static Outline disc(int radius) {
            return new Outline(Footprint.disc(radius), "disc" + radius);
        }
    }

    static WindowWorkloads onGpu(Backend backend) {
        return new WindowWorkloads(backend, true, 1);
    }

    static WindowWorkloads onCpu(int threads) {
        return new WindowWorkloads(CpuWorkloads.cpu(threads), false, threads);
    }

    Stream<Case> row(int row) {
        String id = (onGpu ? "F" : "cpu-F") + row;
        Data floats = image(FLOAT32);
        return switch (row) {
            case 1 ->
                Stream.of(3, 5)
                        .flatMap(side -> Stream.of(UINT8, UINT16)
                                .flatMap(type -> Stream.of(1, 3)
                                        .map(channels -> median(
                                                id,
                                                data(type, new Shape(2160, 3840, channels)),
                                                Outline.box(side, side),
                                                "OpenCV"))));
            case 2 -> Stream.of(median(id, floats, Outline.box(15, 15), "SciPy"));
            case 3 -> Stream.of(median(id, image(UINT8), Outline.box(15, 15), "OpenCV"));
            case 4 ->
                Stream.of(Outline.box(51, 51), Outline.box(257, 1))
                        .map(outline -> median(id, floats, outline, "SciPy"))
                        .map(large -> large.as(
                                id,
                                large.name(),
                                new Peer(
                                        "four times F2",
                                        true,
                                        new Peer.Scaled(row(2).findFirst().orElseThrow(), 4))));
            case 5 ->
                Stream.of(31, 101, 225, 1001)
                        .map(width -> median(id, Data.keys(FLOAT32, share(4_000_000)), Outline.box(width), "SciPy"));
            case 6 ->
                Stream.concat(
                        Stream.of(3, 10).map(radius -> median(id, floats, Outline.disc(radius), "SciPy")),
                        Stream.of(3, 5)
                                .map(side -> median(
                                        id,
                                        data(UINT16, new Shape(share(256), 256, 256)),
                                        Outline.box(side, side, side),
                                        "SciPy")));
            case 7 -> Stream.of(20, 500).flatMap(length -> Stream.of(0.5, 0.95).map(q -> rolling(id, length, q)));
            default -> Stream.of(stack(id));
        };
    }

    /** On the CPU the image is small, since SciPy takes minutes over a large one with the largest window. */
    Stream<Case> squares() {
        Data image = onGpu ? image(FLOAT32) : Data.image(360, 640);
        return Stream.of(3, 5, 7, 9, 11, 15, 21, 31, 51)
                .map(side -> median(onGpu ? "windows" : "cpu-windows", image, Outline.box(side, side), "SciPy"));
    }

    private int share(int full) {
        return onGpu ? full : full / 4;
    }

    private Data image(ColumnType type) {
        return data(type, onGpu ? Shape.of(2160, 3840) : Shape.of(1080, 1920));
    }

    private static Data data(ColumnType type, Shape shape) {
        return Data.keys(type, shape.length()).first(shape);
    }

    /** Every side repeats the nearest pixel beyond the edges, which is all that OpenCV can do. */
    private Case median(String id, Data image, Outline outline, String cpuPeer) {
        String library = onGpu ? "CuPy" : cpuPeer;
        Window window = Window.median(outline.footprint).withBorder(Border.NEAREST);
        return of(
                id,
                "%s over %s %s".formatted(outline.footprint, image.shape(), image.type()),
                2 * image.byteSize(),
                () -> Compiled.on(
                        backend, List.of(image), in -> List.of(in.getFirst().rankFilter(window))),
                peers(Stream.of(library)
                        .map(name -> Peer.python(
                                name, "window_median", name, image, image.shape(), outline.words, threads))));
    }

    /** The libraries interpolate with other roundings, so the results are compared as floats. */
    private Case rolling(String id, int length, double q) {
        int rows = share(10_000_000);
        Data values = Data.keys(FLOAT64, rows);
        int[] cuts = IntStream.concat(new Random(7).ints(SERIES - 1, 0, rows), IntStream.of(0, rows))
                .sorted()
                .toArray();
        Data offsets = new Data("INT32-series-" + rows, ColumnType.INT32, Shape.of(cuts.length), i -> cuts[i]);
        Stream<String> libraries = Stream.of("pandas", "Polars", "Bottleneck").limit(onGpu ? 1 : q == 0.5 ? 3 : 2);
        return of(
                id,
                "rolling quantile %s of %d, in 1,000 series".formatted(q, length),
                0,
                () -> Compiled.on(
                                backend,
                                List.of(values, offsets),
                                in -> List.of(
                                        in.get(0).rolling(Rolling.quantile(length, q), Segments.ofOffsets(in.get(1)))))
                        .checkedBy(out ->
                                Checksum.of(Winnow.compute(out[0], results -> results.cast(FLOAT32), Backend.CPU))),
                peers(libraries.map(name -> Peer.python(name, "rolling_quantile", name, values, offsets, length, q))));
    }

    private Case stack(String id) {
        Data frames = data(FLOAT32, Shape.of(FRAMES, image(FLOAT32).length()));
        String library = onGpu ? "PyTorch" : "NumPy";
        return of(
                id,
                "the median across 15 frames of floats",
                frames.byteSize() / FRAMES * (FRAMES + 1),
                () -> Compiled.on(
                        backend,
                        List.of(frames),
                        in -> List.of(in.getFirst().transpose().kth(FRAMES / 2, Segments.ofLength(FRAMES)))),
                peers(Stream.of(Peer.python(library, "stack_median", library, frames, FRAMES))));
    }

    /** The bar is about the first. */
    private static List<Peer> peers(Stream<Peer> peers) {
        List<Peer> all = new ArrayList<>(peers.toList());
        all.set(0, all.getFirst().withBar());
        return all;
    }

    private Case of(String id, String name, long bytes, Supplier<Contender> winnow, List<Peer> peers) {
        return new Case(id, name, threads, bytes, onGpu ? Pace.GPU : Pace.CPU, winnow, peers);
    }
}
