package io.winnow.examples;

import static io.winnow.ColumnType.FLOAT64;

import io.winnow.Backend;
import io.winnow.Flow;
import io.winnow.Node;
import io.winnow.Pipeline;
import io.winnow.Rolling;
import io.winnow.Segments;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;

/** Takes the spikes out of many time series at once: a reading that lies far from the median of its neighbours is replaced by that median. */
public final class Spikes {
    private static final int READINGS = 1000;
    private static final int WINDOW = 21;

    /** A spike is farther than this from the median. */
    private static final double TOLERANCE = 0.3;

    private static final int PLOT_HEIGHT = 400;

    private Spikes() {}

    /** The picture is the first series, with its spikes in red. */
    public static Pictured run(Backend backend, int series) {
        double[] noisy = wavesWithSpikes(series);

        Flow flow = new Flow();
        Node reading = flow.input("reading", FLOAT64, noisy.length);
        Node median = reading.rolling(Rolling.median(WINDOW).centred().withMinCount(1), Segments.ofLength(READINGS));
        Node clean =
                flow.output(reading.minus(median).abs().greaterThan(TOLERANCE).choose(median, reading));

        try (Pipeline pipeline = flow.compile(backend)) {
            pipeline.input(reading).copyFrom(noisy);
            Report report =
                    Report.run("spikes out of %,d series of %,d readings".formatted(series, READINGS), pipeline);
            double[] cleaned = pipeline.output(clean).toDoubleArray();
            for (int i = 0; i < noisy.length; i++) {
                Report.check(Math.abs(cleaned[i] - cleanInALoop(noisy, i)) < 1e-12, "reading", i);
            }
            return new Pictured(report, plot(noisy, cleaned));
        }
    }

    private static double cleanInALoop(double[] readings, int i) {
        int start = i - i % READINGS;
        double[] window = Arrays.copyOfRange(
                readings, Math.max(start, i - WINDOW / 2), Math.min(start + READINGS, i + WINDOW / 2 + 1));
        Arrays.sort(window);
        double median = (window[(window.length - 1) / 2] + window[window.length / 2]) / 2;
        return Math.abs(readings[i] - median) > TOLERANCE ? median : readings[i];
    }

    private static double[] wavesWithSpikes(int series) {
        Random random = new Random(1);
        return IntStream.range(0, series * READINGS)
                .mapToDouble(i -> random.nextGaussian(Math.sin(i / 70.0), 0.05)
                        + (random.nextInt(30) == 0 ? random.nextGaussian() : 0))
                .toArray();
    }

    /** Each reading is one column of pixels, which joins it to the reading before. */
    private static BufferedImage plot(double[] noisy, double[] cleaned) {
        BufferedImage picture = new BufferedImage(READINGS, PLOT_HEIGHT, BufferedImage.TYPE_INT_RGB);
        for (int x = 0; x < READINGS; x++) {
            stroke(picture, x, -Double.MAX_VALUE, Double.MAX_VALUE, 0xFFFFFF);
            stroke(picture, x, cleaned[x], noisy[x], 0xE03020);
            stroke(picture, x, cleaned[Math.max(x - 1, 0)], cleaned[x], 0x103070);
        }
        return picture;
    }

    private static void stroke(BufferedImage picture, int x, double from, double to, int colour) {
        for (int y = rowOf(Math.max(from, to)); y <= rowOf(Math.min(from, to)); y++) {
            picture.setRGB(x, y, colour);
        }
    }

    /** The plot shows readings from -3 to 3. */
    private static int rowOf(double reading) {
        return Math.clamp(Math.round((3 - reading) / 6 * PLOT_HEIGHT), 0, PLOT_HEIGHT - 1);
    }

    public static void main(String[] args) throws IOException {
        run(Backend.configured(), 300).show("spikes");
    }
}
