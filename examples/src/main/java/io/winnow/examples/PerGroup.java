package io.winnow.examples;

import static io.winnow.ColumnType.FLOAT64;
import static io.winnow.ColumnType.INT32;
import static io.winnow.Direction.DESCENDING;

import io.winnow.Backend;
import io.winnow.Column;
import io.winnow.Flow;
import io.winnow.Groups;
import io.winnow.Node;
import io.winnow.Pipeline;
import io.winnow.Selection;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.math3.distribution.ExponentialDistribution;
import org.apache.commons.math3.random.Well19937c;
import org.apache.commons.math3.stat.descriptive.rank.Median;

/** The worst delays and the median delay of each airport, in one flow. Cancelled flights have no delay. */
public final class PerGroup {
    private static final int AIRPORTS = 300;
    private static final int WORST = 10;

    private PerGroup() {}

    public static Report run(Backend backend, int flights) {
        Well19937c random = new Well19937c(6);
        int[] airports = IntStream.generate(() -> random.nextInt(AIRPORTS))
                .limit(flights)
                .toArray();
        Column delays = Column.of(new ExponentialDistribution(random, 15).sample(flights))
                .makeNullable();
        IntStream.range(0, flights).filter(_ -> random.nextInt(50) == 0).forEach(delays::setNull);

        Flow flow = new Flow();
        Node airport = flow.input("airport", INT32, flights);
        Node delay = flow.nullableInput("delay", FLOAT64, flights);
        Groups byAirport = airport.groups();
        Node grouped = byAirport.of(delay);
        Selection worst = grouped.top(WORST, DESCENDING, byAirport.segments());
        Node codes = flow.output(byAirport.unique().values());
        Node medians = flow.output(grouped.median(byAirport.segments()));
        flow.output(worst.values());
        flow.output(worst.offsets());

        try (Pipeline pipeline = flow.compile(backend)) {
            pipeline.input(airport).copyFrom(airports);
            pipeline.input(delay).copyFrom(delays);
            Report report =
                    Report.run("top %d and median for each airport of %,d flights".formatted(WORST, flights), pipeline);

            Map<Integer, List<Double>> flown = IntStream.range(0, flights)
                    .filter(i -> !delays.isNull(i))
                    .boxed()
                    .collect(Collectors.groupingBy(
                            i -> airports[i], Collectors.mapping(delays::getDouble, Collectors.toList())));
            int[] found = pipeline.output(codes).toIntArray();
            int[] offsets = pipeline.output(worst.offsets()).toIntArray();
            Report.check(found.length == flown.size(), "group", found.length);
            for (int g = 0; g < found.length; g++) {
                double[] top = pipeline.output(worst.values())
                        .slice(offsets[g], offsets[g + 1])
                        .toDoubleArray();
                Report.check(
                        agree(
                                flown.getOrDefault(found[g], List.of()),
                                top,
                                pipeline.output(medians).getDouble(g)),
                        "group",
                        g);
            }
            return report;
        }
    }

    private static boolean agree(List<Double> delays, double[] top, double median) {
        double[] down = delays.stream()
                .sorted(Comparator.reverseOrder())
                .mapToDouble(Double::doubleValue)
                .toArray();
        return Arrays.equals(top, Arrays.copyOf(down, WORST)) && Math.abs(median - new Median().evaluate(down)) < 1e-9;
    }

    public static void main(String[] args) {
        System.out.println(run(Backend.configured(), 10_000_000));
    }
}
