package io.winnow.examples;

import static io.winnow.ColumnType.FLOAT32;
import static io.winnow.ColumnType.INT32;
import static io.winnow.ColumnType.UINT8;

import io.winnow.Backend;
import io.winnow.Column;
import io.winnow.Flow;
import io.winnow.Node;
import io.winnow.Pipeline;
import io.winnow.Segments;
import io.winnow.Shape;
import io.winnow.Winnow;
import io.winnow.awt.Images;
import java.io.IOException;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * Bins moving particles into the cells of a grid, as a simulation does before it looks for neighbours. Each frame moves them through a unit
 * cube whose sides wrap round, sorts them by cell, and finds each cell's range. They stay on the device from frame to frame.
 */
public final class Particles {
    public static final int AXES = 3;

    /** The cells along each axis. */
    private static final int SIDE = 64;

    private static final int CELLS = SIDE * SIDE * SIDE;
    private static final float STEP = 1f / 128;
    private static final int FRAMES = 20;

    private Particles() {}

    /** Adds a frame to the flow of two inputs of n x 3, and returns where each cell's particles start, and where the last cell's end. */
    public static Node frame(Node position, Node velocity) {
        Flow flow = position.flow();
        Node moved = position.plus(velocity.times(STEP)).mod(1);
        Node strides = flow.constant(Column.of(new int[] {1, SIDE, SIDE * SIDE}));
        Node cell = moved.times(SIDE)
                .cast(INT32)
                .minimum(SIDE - 1)
                .times(strides)
                .sum(Segments.ofLength(AXES))
                .cast(INT32);
        flow.carry(moved.sortBy(cell), position);
        flow.carry(velocity.sortBy(cell), velocity);
        return cell.sortBy(cell).lowerBound(flow.range(CELLS + 1));
    }

    /** The same in a plain loop, with a counting sort. It replaces the positions and the velocities. */
    private static int[] frameInALoop(float[] positions, float[] velocities) {
        int[] cells = new int[positions.length / AXES];
        int[] starts = new int[CELLS + 1];
        float[] moved = new float[positions.length];
        for (int particle = 0; particle < cells.length; particle++) {
            for (int axis = AXES - 1; axis >= 0; axis--) {
                int i = AXES * particle + axis;
                float x = positions[i] + velocities[i] * STEP;
                moved[i] = x - (float) Math.floor(x);
                cells[particle] = cells[particle] * SIDE + Math.min((int) (moved[i] * SIDE), SIDE - 1);
            }
            starts[cells[particle] + 1]++;
        }
        Arrays.parallelPrefix(starts, Integer::sum);
        int[] next = starts.clone();
        float[] unsorted = velocities.clone();
        for (int particle = 0; particle < cells.length; particle++) {
            int place = next[cells[particle]]++;
            for (int axis = 0; axis < AXES; axis++) {
                positions[AXES * place + axis] = moved[AXES * particle + axis];
                velocities[AXES * place + axis] = unsorted[AXES * particle + axis];
            }
        }
        return starts;
    }

    public static Pictured run(Backend backend, int count) {
        float[] positions = new float[count * AXES];
        float[] velocities = new float[count * AXES];
        spiral(positions, velocities);

        Flow flow = new Flow();
        Node position = flow.input("position", FLOAT32, Shape.of(count, AXES));
        Node velocity = flow.input("velocity", FLOAT32, Shape.of(count, AXES));
        Node starts = flow.output(frame(position, velocity));

        try (Pipeline pipeline = flow.compile(backend)) {
            pipeline.input(position).copyFrom(positions);
            pipeline.input(velocity).copyFrom(velocities);
            // Both sides go on from where they are, for equally many frames.
            int[][] expected = new int[1][];
            Report report = Report.run(
                            "%d frames of %,d particles".formatted(FRAMES, count),
                            pipeline,
                            () -> IntStream.range(0, FRAMES).forEach(_ -> pipeline.run()))
                    .beside(() ->
                            IntStream.range(0, FRAMES).forEach(_ -> expected[0] = frameInALoop(positions, velocities)));
            requireEqual(Arrays.mismatch(pipeline.output(starts).toIntArray(), expected[0]), "cell");
            requireEqual(Arrays.mismatch(pipeline.input(position).toFloatArray(), positions), "position");
            requireEqual(Arrays.mismatch(pipeline.input(velocity).toFloatArray(), velocities), "velocity");
            return new Pictured(report, Images.toImage(density(pipeline.output(starts))));
        }
    }

    private static void requireEqual(int mismatch, String what) {
        Report.check(mismatch < 0, what, mismatch);
    }

    /** Five arms that fly out from the middle of the cube. */
    private static void spiral(float[] positions, float[] velocities) {
        Random random = new Random(9);
        for (int i = 0; i < positions.length; i += AXES) {
            double speed = random.nextDouble(0.9);
            double angle = random.nextInt(5) * Math.TAU / 5 + 4 * speed + random.nextGaussian(0, 0.15);
            velocities[i] = (float) (speed * Math.cos(angle));
            velocities[i + 1] = (float) (speed * Math.sin(angle));
            velocities[i + 2] = (float) random.nextGaussian();
            for (int axis = 0; axis < AXES; axis++) {
                positions[i + axis] = (float) random.nextGaussian(0.5, 0.01);
            }
        }
    }

    /** How many particles lie in each stack of cells, seen from above, with each stack as a square of pixels. */
    private static Column density(Column starts) {
        int scale = 8;
        int side = scale * SIDE;
        Column counts = Winnow.compute(starts.slice(1, CELLS + 1), starts.slice(0, CELLS), Node::minus, Backend.CPU);
        return Winnow.compute(
                counts.reshape(Shape.of(SIDE, SIDE * SIDE)),
                layers -> {
                    Node brightness =
                            layers.transpose().sum(Segments.rows()).sqrt().sqrt();
                    Node stack = layers.flow().range(side).dividedBy(scale);
                    return brightness
                            .times(255)
                            .dividedBy(brightness.max())
                            .orElse(0)
                            .cast(UINT8)
                            .gather(stack.times(SIDE).outer(stack, Node::plus));
                },
                Backend.CPU);
    }

    public static void main(String[] args) throws IOException {
        Backend backend = Backend.configured();
        run(backend, backend.device().gpu() ? 4_000_000 : 250_000).show("particles");
    }
}
