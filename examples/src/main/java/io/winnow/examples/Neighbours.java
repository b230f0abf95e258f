package io.winnow.examples;

import static io.winnow.ColumnType.FLOAT32;

import io.winnow.Backend;
import io.winnow.Column;
import io.winnow.Flow;
import io.winnow.Node;
import io.winnow.Pipeline;
import io.winnow.Positions;
import io.winnow.Segments;
import io.winnow.Selection;
import io.winnow.Shape;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** The nearest points in 3-D to each of many queries, by brute force. The queries go through in batches, so more of them take no more memory. */
public final class Neighbours {
    public static final int NEAREST = 10;

    private static final int AXES = 3;
    private static final int BATCH = 250;
    private static final int SIDE = 800;

    private Neighbours() {}

    /** For each query, the distances of its nearest points, and then their indices. The points must fill their capacity. */
    public static List<Node> nearest(Node queries, Node points) {
        Node squared = IntStream.range(0, AXES)
                .mapToObj(axis -> queries.column(axis).outer(points.column(axis), Node::minus))
                .map(gap -> gap.times(gap))
                .reduce(Node::plus)
                .orElseThrow();
        Selection best =
                squared.top(NEAREST, Segments.ofLength(points.capacity().rows()), Positions.IN_SEGMENT);
        return List.of(best.values().sqrt(), best.positions());
    }

    /** The same in a plain loop, which keeps each query's best so far in order. */
    private static void nearestInALoop(float[] queries, float[] points, float[] distances, int[] indices) {
        Arrays.fill(distances, Float.POSITIVE_INFINITY);
        for (int query = 0; query < queries.length / AXES; query++) {
            int first = query * NEAREST;
            for (int point = 0; point < points.length / AXES; point++) {
                float x = queries[AXES * query] - points[AXES * point];
                float y = queries[AXES * query + 1] - points[AXES * point + 1];
                float z = queries[AXES * query + 2] - points[AXES * point + 2];
                float squared = x * x + y * y + z * z;
                int place = first + NEAREST - 1;
                if (squared < distances[place]) {
                    for (; place > first && distances[place - 1] > squared; place--) {
                        distances[place] = distances[place - 1];
                        indices[place] = indices[place - 1];
                    }
                    distances[place] = squared;
                    indices[place] = point;
                }
            }
        }
        for (int i = 0; i < distances.length; i++) {
            distances[i] = (float) Math.sqrt(distances[i]);
        }
    }

    public static Pictured run(Backend backend, int pointCount, int queryCount) {
        Random random = new Random(8);
        float[] cloud = knot(random, pointCount, 0.02);
        float[] asked = knot(random, queryCount, 0.06);
        Column distances = Column.of(new float[queryCount * NEAREST]);
        Column indices = Column.of(new int[queryCount * NEAREST]);

        Flow flow = new Flow();
        Node queries = flow.input("queries", FLOAT32, Shape.of(BATCH, AXES));
        Node points = flow.constant(Column.of(cloud).reshape(Shape.of(pointCount, AXES)));
        List<Node> found = nearest(queries, points).stream().map(flow::output).toList();

        try (Pipeline pipeline = flow.compile(backend)) {
            float[] expectedDistances = new float[distances.length()];
            int[] expectedIndices = new int[indices.length()];
            String work =
                    "the %d nearest of %,d points to each of %,d queries".formatted(NEAREST, pointCount, queryCount);
            Report report = Report.run(work, pipeline, () -> {
                        for (int from = 0; from < queryCount; from += BATCH) {
                            int to = Math.min(from + BATCH, queryCount);
                            pipeline.input(queries).copyFrom(Arrays.copyOfRange(asked, from * AXES, to * AXES));
                            pipeline.run();
                            distances.slice(from * NEAREST, to * NEAREST).copyFrom(pipeline.output(found.get(0)));
                            indices.slice(from * NEAREST, to * NEAREST).copyFrom(pipeline.output(found.get(1)));
                        }
                    })
                    .beside(() -> nearestInALoop(asked, cloud, expectedDistances, expectedIndices));
            for (int i = 0; i < indices.length(); i++) {
                Report.check(
                        indices.getLong(i) == expectedIndices[i] && distances.getDouble(i) == expectedDistances[i],
                        "query",
                        i / NEAREST);
            }
            return new Pictured(report, draw(asked, cloud, indices.toIntArray()));
        }
    }

    /** Points that lie scattered round a trefoil knot, within the unit cube. */
    private static float[] knot(Random random, int count, double scatter) {
        float[] points = new float[count * AXES];
        for (int point = 0; point < count; point++) {
            double turn = random.nextDouble(Math.TAU);
            double[] centre = {
                Math.sin(turn) + 2 * Math.sin(2 * turn), Math.cos(turn) - 2 * Math.cos(2 * turn), -Math.sin(3 * turn)
            };
            for (int axis = 0; axis < AXES; axis++) {
                points[AXES * point + axis] = (float) random.nextGaussian(0.5 + centre[axis] / 8, scatter);
            }
        }
        return points;
    }

    /** The points from above, and a line from each query to each of its neighbours. */
    private static BufferedImage draw(float[] queries, float[] points, int[] indices) {
        BufferedImage picture = new BufferedImage(SIDE, SIDE, BufferedImage.TYPE_INT_RGB);
        for (int i = 0; i < points.length; i += AXES) {
            plot(picture, points[i], points[i + 1], 0x2B6CB0);
        }
        for (int i = 0; i < indices.length; i++) {
            int query = i / NEAREST * AXES;
            int point = indices[i] * AXES;
            for (float along = 0; along <= 1; along += 1f / 64) {
                plot(
                        picture,
                        queries[query] + along * (points[point] - queries[query]),
                        queries[query + 1] + along * (points[point + 1] - queries[query + 1]),
                        0xFFB020);
            }
        }
        return picture;
    }

    private static void plot(BufferedImage picture, float x, float y, int colour) {
        picture.setRGB(Math.clamp((int) (SIDE * x), 0, SIDE - 1), Math.clamp((int) (SIDE * y), 0, SIDE - 1), colour);
    }

    public static void main(String[] args) throws IOException {
        run(Backend.configured(), 50_000, 2000).show("neighbours");
    }
}
