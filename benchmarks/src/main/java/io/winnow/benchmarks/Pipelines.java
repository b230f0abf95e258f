package io.winnow.benchmarks;

import static io.winnow.ColumnType.FLOAT32;

import io.winnow.Backend;
import io.winnow.Column;
import io.winnow.ColumnType;
import io.winnow.Shape;
import io.winnow.examples.Neighbours;
import io.winnow.examples.Particles;
import io.winnow.examples.Transparency;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The rows W14 to W17: the flows of the examples, and a stream of frames. The CPU gets a quarter of a GPU's elements. */
final class Pipelines {
    private static final int POINTS = 50_000;
    private static final int CHECKED_FRAMES = 3;

    private Pipelines() {}

    static Stream<Case> w14(Backend backend) {
        return Stream.of(neighbours("W14", backend, 2000, 1, "PyTorch"));
    }

    static Stream<Case> cpuW14(int threads) {
        return Stream.of(neighbours("cpu-W14", Backend.CPU.withThreads(threads), 500, threads, "NumPy"));
    }

    /** Coordinates are multiples of 1/512, whose squared distances every method finds exactly. Only those are compared, since the peers break ties as they like. */
    private static Case neighbours(String id, Backend backend, int count, int threads, String library) {
        List<Data> inputs = List.of(onGrid(count, 1), onGrid(POINTS, 2));
        return new Case(
                id,
                "the 10 nearest of 50,000 points, for %,d queries".formatted(count),
                threads,
                0,
                paceOf(id),
                () -> Compiled.on(backend, inputs, in -> Neighbours.nearest(in.get(0), in.get(1)))
                        .checkedBy(out -> Checksum.of(out[0])),
                Peer.python(library, "neighbours", library, inputs.get(0), inputs.get(1), threads)
                        .withBar());
    }

    private static Data onGrid(int count, int seed) {
        return Data.below(1024, 3 * count, seed)
                .map("grid", FLOAT32, Shape.of(count, 3), step -> Float.floatToRawIntBits(step / 512f - 1));
    }

    static Stream<Case> w15(Backend backend) {
        return Stream.of(particles("W15", backend, 4_000_000, 1, "CuPy"));
    }

    static Stream<Case> cpuW15(int threads) {
        return Stream.of(particles("cpu-W15", Backend.CPU.withThreads(threads), 1_000_000, threads, "NumPy"));
    }

    private static Case particles(String id, Backend backend, int count, int threads, String library) {
        Shape shape = Shape.of(count, Particles.AXES);
        Data positions = Data.below(1 << 24, shape.length(), 3)
                .map("positions", FLOAT32, shape, step -> Float.floatToRawIntBits(step * 0x1p-24f));
        Data velocities = Data.keys(FLOAT32, shape.length()).first(shape);
        List<Data> inputs = List.of(positions, velocities);
        return new Case(
                id,
                "a frame of %,d particles".formatted(count),
                threads,
                0,
                paceOf(id),
                () -> {
                    Compiled frames =
                            Compiled.on(backend, inputs, in -> List.of(Particles.frame(in.get(0), in.get(1))));
                    // The sides run unequally many frames while they are timed, so both start again to be compared.
                    return frames.checkedBy(out -> {
                        frames.fill(inputs);
                        IntStream.range(0, CHECKED_FRAMES).forEach(_ -> frames.run());
                        return Checksum.of(out);
                    });
                },
                Peer.python(library, "particles", library, positions, velocities, CHECKED_FRAMES)
                        .withBar());
    }

    /** A run is two frames, one for each of two pipelines, so the peer copies twice a frame's bytes each way. */
    static Stream<Case> w16(Backend backend) {
        List<Data> keys = List.of(Data.keys(ColumnType.FLOAT64, GpuWorkloads.KEYS));
        Function<String, Peer.Job> copies = job -> new Peer.Job(
                Peer.Program.CUB, false, List.of(job, 2 * keys.getFirst().byteSize()));
        return Stream.of(new Case(
                "W16",
                "two of a stream of G1's frames, from host to host",
                1,
                0,
                Pace.GPU,
                () -> new InTurns(Stream.generate(() -> Compiled.on(backend, keys, GpuWorkloads.sort(32)))
                        .limit(2)
                        .toList()),
                new Peer("two pinned cudaMemcpy", true, copies.apply("round-trip")),
                new Peer("the same two at once", false, copies.apply("both-ways"))));
    }

    private record InTurns(List<Compiled> pipelines) implements Contender {
        @Override
        public void run() {
            pipelines.forEach(Compiled::nextFrame);
        }

        @Override
        public long checksum() {
            return pipelines.stream().mapToLong(Compiled::checksum).sum();
        }

        @Override
        public void close() {
            pipelines.forEach(Compiled::close);
        }
    }

    static Stream<Case> w17(Backend backend) {
        List<Data> inputs = fragments(1920 * 1080);
        Object[] words =
                Stream.concat(Stream.of("transparency"), inputs.stream()).toArray();
        return Stream.of(transparency("W17", backend, 1, inputs, Peer.python("PyTorch", words)));
    }

    static Stream<Case> cpuW17(int threads) {
        List<Data> inputs = fragments(960 * 540);
        Peer loop = Peer.inJvm("a loop with insertion sort", () -> {
            Transparency.Fragments scene = sceneOf(inputs);
            float[][] image = new float[3][scene.counts().length];
            return Contender.of(
                    () -> Parts.run(
                            image[0].length, threads, (from, to) -> Transparency.blendInALoop(scene, from, to, image)),
                    () -> Checksum.of(Column.copyOfRows(image)));
        });
        return Stream.of(transparency("cpu-W17", Backend.CPU.withThreads(threads), threads, inputs, loop));
    }

    /** Each side rounds in its own way. So each is checked against the plain loop within a tolerance, and then gives the loop's checksum. */
    private static Case transparency(String id, Backend backend, int threads, List<Data> inputs, Peer peer) {
        return new Case(
                id,
                "%,d pixels of 0 to 32 fragments".formatted(inputs.getFirst().length()),
                threads,
                0,
                paceOf(id),
                () -> Compiled.on(backend, inputs, in -> Transparency.blend(in.get(0), in.get(1), in.get(2), in.get(3)))
                        .checkedBy(out -> {
                            float[][] image = new float[3][inputs.getFirst().length()];
                            Transparency.blendInALoop(sceneOf(inputs), 0, image[0].length, image);
                            Transparency.check(List.of(out), image);
                            return Checksum.of(Column.copyOfRows(image));
                        }),
                peer.withBar());
    }

    private static List<Data> fragments(int pixels) {
        int slots = pixels * Transparency.SLOT;
        return List.of(
                Data.below(Transparency.SLOT + 1, pixels, 1),
                Data.keys(FLOAT32, slots),
                Data.below(1 << 24, slots, 2),
                Data.below(128, slots, 3)
                        .map("alphas", FLOAT32, Shape.of(slots), step -> Float.floatToRawIntBits(step / 256f)));
    }

    private static Transparency.Fragments sceneOf(List<Data> inputs) {
        return new Transparency.Fragments(
                inputs.get(0).toArray(int[].class),
                inputs.get(1).toArray(float[].class),
                inputs.get(2).toArray(int[].class),
                inputs.get(3).toArray(float[].class));
    }

    private static Pace paceOf(String id) {
        return id.startsWith("cpu") ? Pace.CPU : Pace.GPU;
    }
}
