package io.winnow.contract;

import static io.winnow.ColumnType.FLOAT32;
import static io.winnow.ColumnType.FLOAT64;
import static io.winnow.ColumnType.UINT8;
import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.Border;
import io.winnow.Column;
import io.winnow.ColumnType;
import io.winnow.Flow;
import io.winnow.NanPolicy;
import io.winnow.Node;
import io.winnow.Pipeline;
import io.winnow.Shape;
import io.winnow.Window;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Rank filters, against sorting each window. */
class WindowTest {
    private static final int MEDIAN = -1;

    private final Random random = new Random(4);

    private record Spec(ColumnType type, int rows, int columns, int rank, Border border, NanPolicy nan) {
        Window window() {
            Window window = rank == MEDIAN ? Window.median(rows, columns) : Window.rank(rows, columns, rank);
            return window.withFill(1).withBorder(border).withNan(nan);
        }
    }

    @Test
    void everyTypeByNetworkAndPastIt() {
        check(
                Stream.of(ColumnType.values())
                        .flatMap(type -> Stream.of(
                                new Spec(type, 3, 3, MEDIAN, Border.CONSTANT, NanPolicy.LAST),
                                new Spec(type, 3, 11, 5, Border.REFLECT, NanPolicy.LAST))),
                new Shape(19, 23, 2),
                new Shape(1, 1, 2),
                new Shape(0, 0, 2));
    }

    @Test
    void everyBorderAndNanPolicyAlsoWhereTheWindowIsLargerThanTheImage() {
        List<Spec> specs = new ArrayList<>();
        for (Border border : Border.values()) {
            for (NanPolicy nan : NanPolicy.values()) {
                specs.add(new Spec(FLOAT32, 4, 7, MEDIAN, border, nan));
                specs.add(new Spec(FLOAT64, 9, 4, 29, border, nan));
                specs.add(new Spec(FLOAT32, 1, 2, 0, border, nan));
            }
        }
        check(specs.stream(), Shape.of(17, 21), Shape.of(2, 3), Shape.of(1, 2), Shape.of(3, 1), Shape.of(5, 0));
    }

    @Test
    void rectanglesOfManySizes() {
        int[][] sizes = {{1, 1}, {2, 2}, {5, 5}, {4, 8}, {10, 10}, {15, 15}, {14, 15}, {1, 101}, {33, 1}};
        check(
                Stream.of(sizes)
                        .map(size -> new Spec(FLOAT32, size[0], size[1], MEDIAN, Border.MIRROR, NanPolicy.LAST)),
                Shape.of(35, 40),
                Shape.of(4, 6));
    }

    /** Each of these sides has a kernel of its own for each width. */
    @Test
    void mediansOfSquaresAcrossTiles() {

        check(
                IntStream.rangeClosed(3, 10)
                        .boxed()
                        .flatMap(side -> Stream.of(FLOAT32, FLOAT64)
                                .filter(type -> Suite.EXHAUSTIVE || (type == FLOAT32) == (side % 2 == 1))
                                .map(type -> new Spec(
                                        type,
                                        side,
                                        side,
                                        MEDIAN,
                                        List.of(Border.values()).get(side % 5),
                                        NanPolicy.LAST))),
                new Shape(19, 131, 2),
                new Shape(2, 3, 2));
    }

    @Test
    void theLargestWindowsWithEveryNanPolicy() {
        check(
                Stream.of(
                        new Spec(FLOAT32, 51, 51, MEDIAN, Border.REFLECT, NanPolicy.LAST),
                        new Spec(FLOAT32, 21, 23, 400, Border.CONSTANT, NanPolicy.IGNORE),
                        new Spec(FLOAT64, 23, 21, MEDIAN, Border.NEAREST, NanPolicy.PROPAGATE),
                        new Spec(UINT8, 3, 171, 0, Border.WRAP, NanPolicy.LAST)),
                new Shape(70, 9, 2),
                new Shape(3, 7, 2));
        check(Stream.of(new Spec(FLOAT32, 21, 21, MEDIAN, Border.MIRROR, NanPolicy.LAST)), Shape.of(5, 150));
    }

    @Test
    void imagesOfManyTiles() {
        Spec spec = new Spec(UINT8, 3, 3, MEDIAN, Border.WRAP, NanPolicy.LAST);
        check(Stream.of(spec), new Shape(67, 700, 3), new Shape(33, 342, 3));
    }

    @Test
    void ranksAndPercentilesOfAPlainColumn() {
        Flow flow = new Flow();
        Node row = flow.input("row", Column.of(new int[] {5, 1, 4, 2, 3}));
        Node greatest = flow.output(row.rankFilter(Window.rank(1, 3, -1)));
        Node hundredth = flow.output(row.rankFilter(Window.percentile(1, 3, 100)));
        Node low = flow.output(row.rankFilter(Window.percentile(1, 3, 33)));
        try (Pipeline pipeline = Suite.compile(flow)) {
            pipeline.run();
            assertThat(pipeline.output(greatest).toIntArray()).containsExactly(5, 5, 4, 4, 3);
            assertThat(pipeline.output(hundredth).toIntArray()).containsExactly(5, 5, 4, 4, 3);
            assertThat(pipeline.output(low).toIntArray()).containsExactly(1, 1, 1, 2, 2);
        }
    }

    /** The first shape is the capacity. */
    private void check(Stream<Spec> specs, Shape... shapes) {
        Flow flow = new Flow();
        Map<ColumnType, Node> images = new EnumMap<>(ColumnType.class);
        Map<Spec, Node> filtered = new LinkedHashMap<>();
        specs.forEach(spec -> {
            Node image = images.computeIfAbsent(spec.type, type -> flow.input(type.name(), type, shapes[0]));
            filtered.put(spec, flow.output(image.rankFilter(spec.window())));
        });
        try (Pipeline pipeline = Suite.compile(flow)) {
            for (Shape shape : shapes) {
                images.forEach((type, image) -> pipeline.input(image).copyFrom(sample(type, shape)));
                pipeline.run();
                filtered.forEach((spec, node) -> {
                    long[] image = Bits.of(pipeline.input(images.get(spec.type)));
                    long[] expected = IntStream.range(0, image.length)
                            .mapToLong(i -> pick(spec, window(spec, image, shape, i)))
                            .toArray();
                    Bits.assertSame(spec + " on " + shape, Bits.of(pipeline.output(node)), expected);
                    assertThat(pipeline.output(node).shape()).isEqualTo(shape);
                });
            }
        }
    }

    /** Troublesome values only in the first half, so that some windows hold no NaN. */
    private Column sample(ColumnType type, Shape shape) {
        long[] bits = Distribution.MIXED.sample(type, shape.length(), random);
        for (int i = bits.length / 2; i < bits.length && type.isFloating(); i++) {
            bits[i] = Bits.ofFloating(type, random.nextGaussian());
        }
        return Bits.column(type, bits).reshape(shape);
    }

    private static List<Long> window(Spec spec, long[] image, Shape shape, int element) {
        List<Long> values = new ArrayList<>();
        int pixel = element / shape.channels();
        for (int r = 0; r < spec.rows; r++) {
            for (int c = 0; c < spec.columns; c++) {
                int y = inside(pixel / shape.columns() - spec.rows / 2 + r, shape.rows(), spec.border);
                int x = inside(pixel % shape.columns() - spec.columns / 2 + c, shape.columns(), spec.border);
                long fill = spec.type.isFloating() ? Bits.ofFloating(spec.type, 1) : 1;
                values.add(
                        y < 0 || x < 0
                                ? fill
                                : image[(y * shape.columns() + x) * shape.channels() + element % shape.channels()]);
            }
        }
        return values;
    }

    /** Folds at one edge at a time until the position is inside, or gives -1 for the fill value. */
    private static int inside(int position, int size, Border border) {
        if (position >= 0 && position < size) {
            return position;
        }
        return switch (border) {
            case REFLECT -> inside(position < 0 ? -position - 1 : 2 * size - 1 - position, size, border);
            case MIRROR -> size == 1 ? 0 : inside(position < 0 ? -position : 2 * size - 2 - position, size, border);
            case NEAREST -> position < 0 ? 0 : size - 1;
            case WRAP -> Math.floorMod(position, size);
            case CONSTANT -> -1;
        };
    }

    private static long pick(Spec spec, List<Long> window) {
        List<Long> sorted = window.stream()
                .filter(bits -> spec.nan == NanPolicy.LAST || !Bits.isNan(spec.type, bits))
                .sorted(Oracle.total(spec.type))
                .toList();
        if (sorted.isEmpty() || (spec.nan == NanPolicy.PROPAGATE && sorted.size() < window.size())) {
            return Bits.ofFloating(spec.type, Double.NaN);
        }
        return sorted.get(spec.rank == MEDIAN ? sorted.size() / 2 : spec.rank * sorted.size() / window.size());
    }
}
