package io.winnow.contract;

import static io.winnow.ColumnType.FLOAT32;
import static io.winnow.ColumnType.FLOAT64;
import static io.winnow.ColumnType.UINT8;
import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.Border;
import io.winnow.Column;
import io.winnow.ColumnType;
import io.winnow.Flow;
import io.winnow.Footprint;
import io.winnow.NanPolicy;
import io.winnow.Node;
import io.winnow.Pipeline;
import io.winnow.Shape;
import io.winnow.Window;
import io.winnow.Winnow;
import java.util.ArrayList;
import java.util.Arrays;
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

    /** The mask has three axes, of which a footprint with fewer takes the first two, or the second. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Spec(
            ColumnType type,
            int axes,
            int[] sides,
            boolean[] mask,
            int[] origin,
            int rank,
            Border border,
            NanPolicy nan) {
        Spec(ColumnType type, int rows, int columns, int rank, Border border, NanPolicy nan) {
            this(type, 2, new int[] {rows, columns, 1}, filled(rows * columns), new int[3], rank, border, nan);
        }

        static boolean[] filled(int length) {
            boolean[] mask = new boolean[length];
            Arrays.fill(mask, true);
            return mask;
        }

        Window window() {
            int first = axes == 1 ? 1 : 0;
            Footprint footprint = Footprint.of(mask, Arrays.copyOfRange(sides, first, first + axes))
                    .withOrigin(Arrays.copyOfRange(origin, first, first + axes));
            Window window = rank == MEDIAN ? Window.median(footprint) : Window.rank(footprint, rank);
            return window.withFill(fill()).withBorder(border).withNan(nan);
        }

        long fill() {
            return type.isSigned() ? -3 : 1;
        }

        @Override
        public String toString() {
            return type + ", " + window();
        }
    }

    /** A window of random type, origin, rank, border and NaN policy. Each cell is in it with some chance. */
    private Spec randomSpec(int axes, double density, int... sides) {
        boolean[] mask = new boolean[sides[0] * sides[1] * sides[2]];
        IntStream.range(0, mask.length).forEach(cell -> mask[cell] = random.nextDouble() < density);
        mask[random.nextInt(mask.length)] = true;
        int area =
                (int) IntStream.range(0, mask.length).filter(cell -> mask[cell]).count();
        return new Spec(
                anyOf(
                        FLOAT32,
                        FLOAT32,
                        FLOAT64,
                        UINT8,
                        ColumnType.INT8,
                        ColumnType.UINT16,
                        ColumnType.INT16,
                        ColumnType.UINT32,
                        ColumnType.INT64),
                axes,
                sides,
                mask,
                IntStream.of(sides).map(side -> random.nextInt(side) - side / 2).toArray(),
                random.nextBoolean() ? MEDIAN : random.nextInt(area),
                anyOf(Border.values()),
                anyOf(NanPolicy.values()));
    }

    @SafeVarargs
    private <T> T anyOf(T... choices) {
        return choices[random.nextInt(choices.length)];
    }

    /** Boxes and masks whose sides go up to these. Fewer are tried on a device, where each is compiled. */
    private Stream<Spec> randomSpecs(int axes, int... longest) {
        return IntStream.range(0, Suite.EXHAUSTIVE ? 40 : 5)
                .mapToObj(_ -> randomSpec(
                        axes,
                        anyOf(1.0, 0.7, 0.1),
                        IntStream.of(longest)
                                .map(side -> 1 + random.nextInt(side))
                                .toArray()));
    }

    @Test
    void randomFootprintsAlongAColumn() {
        check(
                Stream.concat(randomSpecs(1, 1, 40, 1), randomSpecs(1, 1, 700, 1)),
                Shape.of(5000),
                Shape.of(301),
                Shape.of(1),
                Shape.of(0));
    }

    @Test
    void randomFootprintsOverAnImage() {
        check(
                Stream.concat(randomSpecs(2, 6, 6, 1), randomSpecs(2, 25, 25, 1)),
                Shape.of(70, 83),
                Shape.of(3, 2),
                Shape.of(1, 50),
                Shape.of(0, 4));
    }

    @Test
    void randomFootprintsOverChannels() {
        check(
                Stream.concat(randomSpecs(2, 12, 12, 1), randomSpecs(2, 90, 1, 1)),
                new Shape(45, 30, 3),
                new Shape(2, 7, 3));
    }

    @Test
    void randomFootprintsThroughAVolume() {
        check(
                Stream.concat(randomSpecs(3, 3, 3, 4), randomSpecs(3, 8, 8, 8)),
                new Shape(17, 19, 21),
                new Shape(2, 1, 21));
    }

    @Test
    void randomFootprintsOverThinShapes() {
        check(randomSpecs(2, 50, 9, 1), Shape.of(600, 1), Shape.of(4, 1));
        check(randomSpecs(2, 50, 9, 1), Shape.of(300, 3), Shape.of(9, 2));
        check(randomSpecs(3, 5, 5, 5), new Shape(40, 1, 2), new Shape(1, 1, 2));
    }

    @Test
    void squareMediansOfEveryWidthWithAnOrigin() {
        check(
                Stream.of(ColumnType.INT8, UINT8, ColumnType.INT16, ColumnType.UINT16)
                        .flatMap(type -> Stream.of(3, 5)
                                .map(side -> new Spec(
                                        type,
                                        2,
                                        new int[] {side, side, 1},
                                        Spec.filled(side * side),
                                        new int[] {1, -1, 0},
                                        MEDIAN,
                                        Border.CONSTANT,
                                        NanPolicy.LAST))),
                new Shape(21, 400, 3));
    }

    @Test
    void aDiscAndABallHoldTheOffsetsWithinTheirRadius() {
        assertThat(Stream.of(0.0, 1.0, 1.5, 3.0, 100.0)
                        .map(radius -> Footprint.disc(radius).size()))
                .containsExactly(1, 5, 9, 29, 31417);
        assertThat(Stream.of(1.0, 2.0, 50.0)
                        .map(radius -> Footprint.ball(radius).size()))
                .containsExactly(7, 33, 523305);
    }

    @Test
    void aDiscOfRadius100() {
        boolean[] disc = new boolean[201 * 201];
        IntStream.range(0, disc.length)
                .forEach(cell -> disc[cell] = Math.hypot(cell / 201 - 100, cell % 201 - 100) <= 100);
        Spec spec = new Spec(
                ColumnType.UINT16, 2, new int[] {201, 201, 1}, disc, new int[3], MEDIAN, Border.WRAP, NanPolicy.LAST);
        check(Stream.of(spec), Shape.of(6, 50));
    }

    /** Between the two medians that take turns lie half of all the values round them. */
    @Test
    void aLongWindowOverValuesThatAlternate() {
        int[] values = IntStream.range(0, 300_000).map(i -> i % 2).toArray();
        Window window = Window.median(Footprint.box(100_001)).withBorder(Border.WRAP);
        assertThat(Winnow.rankFilter(Column.of(values), window, Suite.BACKEND).toIntArray())
                .isEqualTo(values);
    }

    @Test
    void aWideBoxOverOneColumnOnlyRepeatsEachValue() {
        int[] values = random.ints(100_000).toArray();
        Column column = Column.of(values).reshape(Shape.of(values.length, 1));
        assertThat(Winnow.rankFilter(column, Window.median(1, 16_384), Suite.BACKEND)
                        .toIntArray())
                .isEqualTo(values);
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
                            .parallel()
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
        int[] sizes = {shape.rows(), shape.columns(), shape.channels()};
        int[] centre = {
            element / shape.rowLength(), element / shape.channels() % shape.columns(), element % shape.channels()
        };
        long fill = spec.type.isFloating()
                ? Bits.ofFloating(spec.type, (double) spec.fill())
                : Bits.of(Bits.column(spec.type, new long[] {spec.fill()}))[0];
        for (int cell = 0; cell < spec.mask.length; cell++) {
            if (spec.mask[cell]) {
                int[] place = {
                    cell / spec.sides[2] / spec.sides[1], cell / spec.sides[2] % spec.sides[1], cell % spec.sides[2]
                };
                Arrays.setAll(
                        place,
                        axis -> inside(
                                centre[axis] + place[axis] - spec.sides[axis] / 2 - spec.origin[axis],
                                sizes[axis],
                                spec.border));
                boolean isOutside = place[0] < 0 || place[1] < 0 || place[2] < 0;
                values.add(isOutside ? fill : image[(place[0] * sizes[1] + place[1]) * sizes[2] + place[2]]);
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
