package io.winnow.examples;

import static io.winnow.ColumnType.FLOAT32;
import static io.winnow.ColumnType.INT32;
import static io.winnow.ColumnType.UINT8;

import io.winnow.Backend;
import io.winnow.Column;
import io.winnow.Flow;
import io.winnow.Node;
import io.winnow.Pipeline;
import io.winnow.Reduction;
import io.winnow.Segments;
import io.winnow.Shape;
import io.winnow.Winnow;
import io.winnow.awt.Images;
import java.awt.Color;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Order-independent transparency. Each pixel has up to 32 fragments in any order, which are blended from the nearest to the farthest. */
public final class Transparency {
    public static final int SLOT = 32;

    private static final List<Integer> CHANNEL_SHIFTS = List.of(16, 8, 0);

    /**
     * The fragments of every pixel, which uses the first {@code counts[pixel]} of its {@link #SLOT}.
     *
     * @param colours as {@code 0xRRGGBB}
     */
    @SuppressWarnings("ArrayRecordComponent") // Fragments are never compared.
    public record Fragments(int[] counts, float[] depths, int[] colours, float[] alphas) {}

    private Transparency() {}

    /** The red, green and blue of each pixel. A fragment counts by its own alpha, and by the light that gets through those before it. */
    public static List<Node> blend(Node count, Node depth, Node colour, Node alpha) {
        Segments pixels = Segments.ofSlots(SLOT, count);
        Node rgb = colour.sortBy(depth, pixels);
        Node opacity = alpha.sortBy(depth, pixels);
        Node weight = opacity.times(opacity.negate().plus(1).exclusiveScan(Reduction.PRODUCT, pixels));
        return CHANNEL_SHIFTS.stream()
                .map(shift -> rgb.shiftRight(shift)
                        .and(255)
                        .cast(FLOAT32)
                        .times(weight)
                        .sum(pixels))
                .toList();
    }

    /** The same for some pixels in a plain loop, with insertion sort. It writes an array for each channel. */
    public static void blendInALoop(Fragments scene, int from, int to, float[][] image) {
        float[] depths = new float[SLOT];
        int[] order = new int[SLOT];
        for (int pixel = from; pixel < to; pixel++) {
            int count = scene.counts[pixel];
            for (int i = 0; i < count; i++) {
                float depth = scene.depths[pixel * SLOT + i];
                int place = i;
                for (; place > 0 && depths[place - 1] > depth; place--) {
                    depths[place] = depths[place - 1];
                    order[place] = order[place - 1];
                }
                depths[place] = depth;
                order[place] = pixel * SLOT + i;
            }
            float red = 0;
            float green = 0;
            float blue = 0;
            float light = 1;
            for (int i = 0; i < count; i++) {
                int colour = scene.colours[order[i]];
                float weight = scene.alphas[order[i]] * light;
                red += (colour >> 16 & 255) * weight;
                green += (colour >> 8 & 255) * weight;
                blue += (colour & 255) * weight;
                light *= 1 - scene.alphas[order[i]];
            }
            image[0][pixel] = red;
            image[1][pixel] = green;
            image[2][pixel] = blue;
        }
    }

    /** The loop rounds to a float after each fragment, so the two differ in their last digits. */
    public static void check(List<Column> channels, float[][] expected) {
        for (int channel = 0; channel < expected.length; channel++) {
            float[] found = channels.get(channel).toFloatArray();
            Report.check(found.length == expected[channel].length, "channel", channel);
            for (int pixel = 0; pixel < found.length; pixel++) {
                Report.check(Math.abs(found[pixel] - expected[channel][pixel]) < 1e-3, "pixel", pixel);
            }
        }
    }

    public static Pictured run(Backend backend, int rows, int columns) {
        int pixels = rows * columns;
        Fragments scene = glassBalls(rows, columns);

        Flow flow = new Flow();
        Node count = flow.input("count", INT32, pixels);
        Node depth = flow.input("depth", FLOAT32, pixels * SLOT);
        Node colour = flow.input("colour", INT32, pixels * SLOT);
        Node alpha = flow.input("alpha", FLOAT32, pixels * SLOT);
        List<Node> channels =
                blend(count, depth, colour, alpha).stream().map(flow::output).toList();

        try (Pipeline pipeline = flow.compile(backend)) {
            pipeline.input(count).copyFrom(scene.counts);
            pipeline.input(depth).copyFrom(scene.depths);
            pipeline.input(colour).copyFrom(scene.colours);
            pipeline.input(alpha).copyFrom(scene.alphas);
            float[][] expected = new float[CHANNEL_SHIFTS.size()][pixels];
            Report report = Report.run(
                            "%,d fragments of %dx%d pixels"
                                    .formatted(IntStream.of(scene.counts).sum(), columns, rows),
                            pipeline)
                    .beside(() -> blendInALoop(scene, 0, pixels, expected));
            List<Column> image = channels.stream().map(pipeline::output).toList();
            check(image, expected);
            Column planes =
                    Column.copyOfRows(image.stream().map(Column::toFloatArray).toArray(float[][]::new));
            Column interleaved =
                    Winnow.compute(planes, plane -> plane.transpose().cast(UINT8), Backend.CPU);
            return new Pictured(
                    report,
                    Images.toImage(interleaved.reshape(
                            new Shape(rows, columns, planes.shape().rows()))));
        }
    }

    /** Each ball gives the pixels that it covers a fragment for its near side and one for its far side, while they have room. */
    private static Fragments glassBalls(int rows, int columns) {
        int slots = rows * columns * SLOT;
        Fragments scene = new Fragments(new int[rows * columns], new float[slots], new int[slots], new float[slots]);
        Random random = new Random(7);
        for (int ball = 0; ball < 75; ball++) {
            double x = random.nextGaussian(0.5, 0.2) * columns;
            double y = random.nextGaussian(0.5, 0.2) * rows;
            double z = random.nextDouble(rows);
            double radius = random.nextDouble(0.06, 0.24) * rows;
            int colour = Color.HSBtoRGB(random.nextFloat(), 0.8f, 1) & 0xFFFFFF;
            for (int pixel = 0; pixel < scene.counts.length; pixel++) {
                double across = pixel % columns - x;
                double down = Math.floorDiv(pixel, columns) - y;
                double half = Math.sqrt(Math.max(0, radius * radius - across * across - down * down));
                for (int side = -1; side <= 1 && half > 0 && scene.counts[pixel] < SLOT; side += 2) {
                    int slot = pixel * SLOT + scene.counts[pixel]++;
                    scene.depths[slot] = (float) (z + side * half);
                    scene.colours[slot] = colour;
                    scene.alphas[slot] = (float) (0.7 - 0.55 * half / radius);
                }
            }
        }
        return scene;
    }

    public static void main(String[] args) throws IOException {
        run(Backend.configured(), 1080, 1920).show("transparency");
    }
}
