package io.winnow.spark;

import java.awt.image.BufferedImage;
import java.awt.image.WritableRaster;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;

/** Images to filter, and the median filter in plain Java, since Spark has none. */
final class Pictures {
    private Pictures() {}

    static BufferedImage noise(int width, int height, int type, long seed) {
        BufferedImage image = new BufferedImage(width, height, type);
        WritableRaster raster = image.getRaster();
        int bound = 1 << raster.getSampleModel().getSampleSize(0);
        raster.setPixels(
                0,
                0,
                width,
                height,
                new Random(seed)
                        .ints((long) width * height * raster.getNumBands(), 0, bound)
                        .toArray());
        return image;
    }

    static int[] samples(BufferedImage image) {
        return image.getRaster().getPixels(0, 0, image.getWidth(), image.getHeight(), (int[]) null);
    }

    static int[] median(BufferedImage image, int rows, int columns) {
        int[] in = samples(image);
        int bands = image.getRaster().getNumBands();
        int width = image.getWidth();
        int[] window = new int[rows * columns];
        return IntStream.range(0, in.length)
                .map(i -> {
                    for (int r = 0, k = 0; r < rows; r++) {
                        int y = reflect(i / bands / width + r - rows / 2, image.getHeight());
                        for (int c = 0; c < columns; c++) {
                            window[k++] = in[
                                    (y * width + reflect(i / bands % width + c - columns / 2, width)) * bands
                                            + i % bands];
                        }
                    }
                    Arrays.sort(window);
                    return window[window.length / 2];
                })
                .toArray();
    }

    private static int reflect(int place, int length) {
        return place < 0 ? -1 - place : Math.min(place, 2 * length - 1 - place);
    }
}
