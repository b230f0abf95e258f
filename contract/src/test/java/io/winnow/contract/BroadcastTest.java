package io.winnow.contract;

import static io.winnow.ColumnType.FLOAT32;
import static io.winnow.ColumnType.FLOAT64;
import static io.winnow.ColumnType.INT32;
import static io.winnow.ColumnType.INT64;
import static io.winnow.ColumnType.INT8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.winnow.Column;
import io.winnow.Flow;
import io.winnow.Groups;
import io.winnow.Node;
import io.winnow.Pipeline;
import io.winnow.Segments;
import io.winnow.Shape;
import io.winnow.Winnow;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** What makes a short column go with a long one, and what works on matrices. */
class BroadcastTest {
    private final Expectations flow = new Expectations();

    private Node matrix(int rows, Number... values) {
        return flow.input(
                new PlainColumn(INT32, Arrays.asList(values)).toColumn().reshape(Shape.of(rows, values.length / rows)));
    }

    @Test
    void rangesConstantsAndSingleValues() {
        int[] given = {5, 6, 7};
        Node constant = flow.flow.constant(Column.of(given));
        given[0] = 0;
        flow.expect(flow.flow.range(3).times(constant), INT32, 0, 6, 14);
        flow.expect(flow.flow.range(0), INT32);
        flow.expect(constant, INT32, 5, 6, 7);
        flow.expect(flow.flow.constant(1f).dividedBy(flow.input(FLOAT32, 2, null, 8)), FLOAT32, 0.5, null, 0.125);
        flow.expect(constant.max().minus(constant), INT32, 2, 1, 0);
        flow.check();
    }

    @Test
    void aRowGoesWithEveryRowAndAColourWithEveryPixel() {
        Node m = matrix(2, 1, 2, 3, 4, null, 6);
        Node row = flow.input(INT32, 10, 20, null);
        flow.expect(row.minus(m), INT32, 9, 18, null, 6, null, null);
        flow.expect(m.greaterThan(1).choose(row, m), INT32, 1, 20, null, 10, null, null);
        Node image = flow.input(Column.of(new int[] {1, 2, 3, 4, 5, 6, 7, 8}).reshape(new Shape(2, 2, 2)));
        flow.expect(image.times(flow.input(INT32, 1, -1)), INT32, 1, -2, 3, -4, 5, -6, 7, -8);
        flow.expect(image.transpose(), INT32, 1, 2, 5, 6, 3, 4, 7, 8);
        flow.check();
    }

    @Test
    void aLargeImageIsTransposedPixelByPixel() {
        int rows = 150;
        int columns = 77;
        short[] samples = new short[rows * columns * 3];
        short[] turned = new short[samples.length];
        for (int i = 0; i < samples.length; i++) {
            int pixel = i / 3;
            samples[i] = (short) i;
            turned[(pixel % columns * rows + pixel / columns) * 3 + i % 3] = (short) i;
        }
        Column image = Column.of(samples).reshape(new Shape(rows, columns, 3));
        assertThat(Winnow.compute(image, Node::transpose, Suite.BACKEND).toShortArray())
                .isEqualTo(turned);
    }

    /** Neither side is a multiple of the squares in which bytes are turned. */
    @Test
    void aLargeMatrixOfBytesIsTransposed() {
        int rows = 150;
        int columns = 277;
        byte[] values = new byte[rows * columns];
        new Random(1).nextBytes(values);
        byte[] turned = new byte[values.length];
        for (int i = 0; i < values.length; i++) {
            turned[i % columns * rows + i / columns] = values[i];
        }
        Column matrix = Column.of(values).reshape(Shape.of(rows, columns));
        assertThat(Winnow.compute(matrix, Node::transpose, Suite.BACKEND).toByteArray())
                .isEqualTo(turned);
    }

    @Test
    void everyOperationWorksDownTheColumns() {
        Node columns = matrix(3, 5, 1, 3, null, 4, 9).transpose();
        flow.expect(columns.median(Segments.rows()), FLOAT64, 4, 5);
        flow.expect(columns.sort(Segments.rows()).transpose(), INT32, 3, 1, 4, 9, 5, null);
        flow.expect(
                columns.minus(columns.min(Segments.rows()).spread(columns, Segments.rows())),
                INT32,
                2,
                0,
                1,
                0,
                null,
                8);
        flow.check();
    }

    @Test
    void theRowsOfAPayloadMoveWithTheirKeys() {
        Node keys = flow.input(FLOAT32, 3, 1, 2);
        Node payload = matrix(3, 30, 31, 10, null, 20, 21);
        flow.expect(payload.sortBy(keys), INT32, 10, null, 20, 21, 30, 31);
        flow.expect(matrix(3, 3, 1, 2).sortBy(keys).sum(Segments.rows()), INT64, 1, 2, 3);
        flow.expect(keys.filter(keys.atLeast(2)).of(payload), INT32, 30, 31, 20, 21);
        flow.check();
        float[] depths = {2, 1};
        short[] colours = {1, 2, 3, 4, 5, 6};
        Winnow.sortByKey(Column.of(depths), List.of(Column.of(colours).reshape(Shape.of(2, 3))), Suite.BACKEND);
        assertThat(colours).containsExactly(4, 5, 6, 1, 2, 3);
    }

    /** The periods change from run to run, and lie on both sides of a block of the CPU's and of a tile. */
    @Test
    void onePipelineServesEveryShape() {
        Flow shapes = new Flow();
        Node a = shapes.input("a", INT32, 700);
        Node b = shapes.input("b", INT32, 3000);
        Node pairs = a.outer(b, (x, y) -> x.times(10_000).plus(y));
        Node turned = shapes.output(pairs.transpose());
        Node sums = shapes.output(a.outer(b, Node::minus).sum(Segments.rows()));
        try (Pipeline pipeline = Suite.compile(shapes)) {
            for (int[] shape : new int[][] {{700, 3000}, {3, 1025}, {699, 3}, {1, 1}, {0, 5}, {5, 0}}) {
                int rows = shape[0];
                int columns = shape[1];
                pipeline.input(a).copyFrom(IntStream.range(0, rows).toArray());
                pipeline.input(b).copyFrom(IntStream.range(0, columns).toArray());
                pipeline.run();
                assertThat(pipeline.output(turned).shape()).isEqualTo(Shape.of(columns, rows));
                assertThat(pipeline.output(turned).toIntArray())
                        .isEqualTo(IntStream.range(0, rows * columns)
                                .map(i -> i % rows * 10_000 + i / rows)
                                .toArray());
                assertThat(pipeline.output(sums).toLongArray())
                        .isEqualTo(LongStream.range(0, rows)
                                .map(row -> row * columns - columns * (columns - 1L) / 2)
                                .toArray());
            }
        }
    }

    @Test
    void segmentsAndGroupsGoBackToTheirRows() {
        Node x = flow.input(INT32, 7, 5, 7, null, 5, 7);
        Segments inner = Segments.ofOffsets(1, 3, 3, 5);
        flow.expect(x.positions(inner), INT32, 0, 0, 1, 0, 1, 0);
        flow.expect(x.segmentNumbers(inner), INT32, -1, 0, 0, 2, 2, -1);
        flow.expect(x.sum(inner).spread(x, inner), INT64, null, 12, 12, 5, 5, null);
        flow.expect(
                x.positions(Segments.ofLength(3)).plus(x.segmentNumbers(Segments.ofLength(2))),
                INT32,
                0,
                1,
                3,
                1,
                3,
                4);
        Groups groups = x.groups();
        flow.expect(groups.spread(groups.counts()), INT32, 3, 2, 3, 1, 2, 3);
        flow.check();
    }

    @Test
    void whatDoesNotFitIsRefusedWithItsLengths() {
        Column m = Column.of(new int[6]).reshape(Shape.of(2, 3));
        Column two = Column.of(new int[2]);
        assertThatThrownBy(() -> Winnow.compute(m, two, Node::minus, Suite.BACKEND))
                .hasMessage(
                        "minus(first) cannot broadcast: second has 2 elements, but each row of first, which is 2x3, has 3");
        assertThatThrownBy(() -> Winnow.compute(
                        two, m, (values, over) -> values.spread(over, Segments.ofLength(2)), Suite.BACKEND))
                .hasMessage(
                        "spread(first) needs one value for each segment: first has 2 elements, but second has 3 segments");
        assertThatThrownBy(() -> Winnow.compute(m, x -> x.minus(x.transpose()), Suite.BACKEND))
                .hasMessageStartingWith("minus(values) cannot broadcast: values is 2x3, but transpose(values) is 3x2");
        assertThatThrownBy(() -> Winnow.compute(m, x -> x.flow().range(6).times(x), Suite.BACKEND))
                .hasMessageContaining("range(6) is 6, but values is 2x3");
        assertThatThrownBy(() -> Winnow.compute(m, x -> x.sortBy(x.flow().range(6), Segments.rows())))
                .hasMessageContaining("columns of one shape");
        assertThatThrownBy(() -> Winnow.compute(
                        m, x -> x.top(2, Segments.rows()).values().sum(Segments.rows())))
                .hasMessageContaining("use its Selection's segments()");

        Node many = flow.flow.input("many", INT8, 50_000);
        assertThatThrownBy(() -> many.outer(many, Node::minus))
                .hasMessageStartingWith("outer(many) would have 50000 x 50000 elements");
    }
}
