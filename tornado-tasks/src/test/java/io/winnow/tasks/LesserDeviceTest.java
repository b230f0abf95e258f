package io.winnow.tasks;

import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.Backend;
import io.winnow.Column;
import io.winnow.ColumnType;
import io.winnow.Flow;
import io.winnow.Node;
import io.winnow.Operator;
import io.winnow.Pipeline;
import io.winnow.Reduction;
import io.winnow.Rolling;
import io.winnow.Segments;
import io.winnow.Shape;
import io.winnow.Window;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * The device under test is described as a lesser one, and must then give the CPU's bits. On opencl the generated code is
 * read too, since a device that has more than it was said to would run code that a lesser one could not.
 */
class LesserDeviceTest {
    private static final Pattern LOCAL_ARRAY = Pattern.compile("__local (int|long) \\w+\\[(\\d+)]");
    private static final int LENGTH = 40_000;

    @Test
    void sortsFitIn32KilobytesOfLocalMemory() throws IOException, InterruptedException {
        String output = new ChildJvm()
                .with("-Dwinnow.internal.localBytes=32768", "-Dtornado.printKernel=true")
                .run(LesserDeviceTest.class, "sorts");
        assertThat(output).containsIgnoringCase("scatterSmallTile");
        if (Devices.driver().equals(Backend.OPENCL)) {
            assertThat(Stream.of(output.split("__kernel "))
                            .mapToInt(LesserDeviceTest::localBytes)
                            .max()
                            .orElseThrow())
                    .isBetween(30_000, 32_768);
        }
    }

    @Test
    void floatsNeedNoDoubles() throws IOException, InterruptedException {
        String output = new ChildJvm()
                .with("-Dwinnow.internal.noDoubles=true", "-Dtornado.printKernel=true")
                .run(LesserDeviceTest.class, "floats");
        assertThat(output)
                .contains("has no doubles", "on the host")
                .containsIgnoringCase("sortRows")
                .doesNotContainPattern("\\bdouble\\b|\\.f64");
    }

    @Test
    void theTilesOfLargeWindowsGoInBatches() throws IOException, InterruptedException {
        String output =
                new ChildJvm().with("-Dwinnow.internal.readsPerLaunch=300000").run(LesserDeviceTest.class, "window");
        // The line has 200 tiles and the rolling window 49, so their last batches overlap those before.
        assertThat(output).contains("each tile, 2 at a time", "in 8 levels, 17 at a time", "in 10 levels, 3 at a time");
    }

    @Test
    void theTilesOfAShortRollingWindowGoInBatches() throws IOException, InterruptedException {
        String output =
                new ChildJvm().with("-Dwinnow.internal.readsPerLaunch=15000").run(LesserDeviceTest.class, "rolling");
        // There are 417 tiles, and a work-group holds two, so the last group of each batch is half empty.
        assertThat(output).contains("sets of the ordinals in each sorted tile, 105 at a time");
    }

    private static int localBytes(String kernel) {
        return LOCAL_ARRAY
                .matcher(kernel)
                .results()
                .mapToInt(array -> (array.group(1).equals("int") ? 4 : 8) * Integer.parseInt(array.group(2)))
                .sum();
    }

    public static void main(String[] args) {
        Column longs = Column.of(new Random(1).longs(LENGTH).toArray());
        Segments ragged = Segments.ofOffsets(0, 3, 700, 9000, LENGTH);
        List<UnaryOperator<Node>> jobs = switch (args[0]) {
            case "sorts" ->
                List.of(
                        keys -> keys.argsort(),
                        keys -> keys.cast(ColumnType.INT32).argsort(ragged),
                        keys -> keys.sortBy(keys, Segments.ofLength(32)));
            case "floats" ->
                List.of(keys -> keys.cast(ColumnType.FLOAT32)
                        .apply(Operator.DIVIDED_BY, 3)
                        .sort(Segments.ofLength(4))
                        .reduce(Reduction.SUM, ragged));
            case "rolling" -> List.of(keys -> keys.rolling(Rolling.median(33)).orElse(0));
            default -> {
                longs.reshape(Shape.of(200, 200));
                yield List.of(
                        image -> image.rankFilter(Window.median(7, 9)),
                        image -> image.rankFilter(Window.median(45, 1)),
                        image -> image.rolling(Rolling.median(200)).orElse(0));
            }
        };
        for (UnaryOperator<Node> job : jobs) {
            assertThat(bytes(job, longs, Devices.BACKEND)).isEqualTo(bytes(job, longs, Backend.CPU));
        }
    }

    private static byte[] bytes(UnaryOperator<Node> job, Column input, Backend backend) {
        Flow flow = new Flow();
        Node result = flow.output(job.apply(flow.input("input", input)));
        try (Pipeline pipeline = flow.compile(backend)) {
            pipeline.run();
            System.out.println(pipeline.explain());
            return Column.of(ColumnType.INT8, pipeline.output(result).memory()).toByteArray();
        }
    }
}
