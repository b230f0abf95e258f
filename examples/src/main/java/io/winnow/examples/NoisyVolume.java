package io.winnow.examples;

import static io.winnow.ColumnType.UINT16;

import io.winnow.Backend;
import io.winnow.Border;
import io.winnow.Flow;
import io.winnow.Footprint;
import io.winnow.Node;
import io.winnow.Pipeline;
import io.winnow.Shape;
import io.winnow.Window;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.Stream;

/** Cleans a microscope's stack of 16-bit slices with the median of a ball round each voxel, which removes hot pixels and keeps the cells' edges. */
public final class NoisyVolume {
    private static final int RADIUS = 2;
    private static final int CELLS = 30;

    private NoisyVolume() {}

    /** Takes the planes, rows and columns of a volume. The picture is its middle slice, before and after. */
    public static Pictured run(Backend backend, Shape shape) {
        short[] noisy = cellsInNoise(shape);

        Flow flow = new Flow();
        Node volume = flow.input("volume", UINT16, shape);
        Node clean = flow.output(
                volume.rankFilter(Window.median(Footprint.ball(RADIUS)).withBorder(Border.NEAREST)));

        try (Pipeline pipeline = flow.compile(backend)) {
            pipeline.input(volume).copyFrom(noisy);
            Report report =
                    Report.run("median of a ball of radius %d in a volume of %s".formatted(RADIUS, shape), pipeline);
            short[] filtered = pipeline.output(clean).toShortArray();
            for (int voxel = 0; voxel < noisy.length; voxel++) {
                Report.check(
                        Short.toUnsignedInt(filtered[voxel]) == medianInALoop(noisy, shape, voxel), "voxel", voxel);
            }
            return new Pictured(report, middleSlices(shape, noisy, filtered));
        }
    }

    private static int medianInALoop(short[] voxels, Shape shape, int voxel) {
        int[] centre = coordinates(shape, voxel);
        int[] values = new int[(2 * RADIUS + 1) * (2 * RADIUS + 1) * (2 * RADIUS + 1)];
        int count = 0;
        for (long z = -RADIUS; z <= RADIUS; z++) {
            for (long y = -RADIUS; y <= RADIUS; y++) {
                for (long x = -RADIUS; x <= RADIUS; x++) {
                    if (z * z + y * y + x * x <= RADIUS * RADIUS) {
                        int row = Math.clamp(centre[0] + z, 0, shape.rows() - 1) * shape.columns()
                                + Math.clamp(centre[1] + y, 0, shape.columns() - 1);
                        values[count++] = Short.toUnsignedInt(
                                voxels[row * shape.channels() + Math.clamp(centre[2] + x, 0, shape.channels() - 1)]);
                    }
                }
            }
        }
        Arrays.sort(values, 0, count);
        return values[count / 2];
    }

    private static int[] coordinates(Shape shape, int voxel) {
        int row = voxel / shape.channels();
        return new int[] {row / shape.columns(), row % shape.columns(), voxel % shape.channels()};
    }

    /** Bright balls on a dim ground, with a sensor's noise and one hot pixel in twenty. */
    private static short[] cellsInNoise(Shape shape) {
        Random random = new Random(1);
        double radius = shape.columns() / 12.0;
        double[][] cells = Stream.generate(() -> new double[] {
                    random.nextDouble(shape.rows()),
                    random.nextDouble(shape.columns()),
                    random.nextDouble(shape.channels())
                })
                .limit(CELLS)
                .toArray(double[][]::new);
        short[] voxels = new short[shape.length()];
        for (int voxel = 0; voxel < voxels.length; voxel++) {
            int[] at = coordinates(shape, voxel);
            double light = 8000;
            for (double[] cell : cells) {
                double squares =
                        Math.pow(at[0] - cell[0], 2) + Math.pow(at[1] - cell[1], 2) + Math.pow(at[2] - cell[2], 2);
                light += squares < radius * radius ? 24_000 : 0;
            }
            voxels[voxel] = (short)
                    (random.nextInt(20) == 0
                            ? 0xFFFF
                            : Math.clamp(Math.round(random.nextGaussian(light, 6000)), 0, 0xFFFF));
        }
        return voxels;
    }

    private static BufferedImage middleSlices(Shape shape, short[] before, short[] after) {
        int height = shape.columns();
        int width = shape.channels();
        int start = shape.rows() / 2 * height * width;
        BufferedImage picture = new BufferedImage(2 * width, height, BufferedImage.TYPE_USHORT_GRAY);
        picture.getRaster()
                .setDataElements(0, 0, width, height, Arrays.copyOfRange(before, start, start + height * width));
        picture.getRaster()
                .setDataElements(width, 0, width, height, Arrays.copyOfRange(after, start, start + height * width));
        return picture;
    }

    public static void main(String[] args) throws IOException {
        run(Backend.configured(), new Shape(32, 192, 256)).show("volume");
    }
}
