package io.winnow.contract;

import static io.winnow.ColumnType.BOOLEAN;
import static io.winnow.ColumnType.FLOAT64;
import static io.winnow.ColumnType.INT16;
import static io.winnow.ColumnType.INT32;
import static io.winnow.ColumnType.UINT8;

import io.winnow.ColumnType;
import io.winnow.Node;
import io.winnow.Reduction;
import io.winnow.Segments;
import io.winnow.internal.step.Step.Scan.Form;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Backends keep the flags of filters and of nulls as bits. These columns span many words and several blocks of those, with few flags set and with many. */
class FlagsTest {
    private static final int LENGTH = 4096;

    private final Random random = new Random(3);
    private final Expectations flow = new Expectations();

    @ParameterizedTest
    @ValueSource(doubles = {0, 0.01, 0.5, 0.99, 1})
    void aFilterKeepsElementsOfEveryWidth(double share) {
        PlainColumn positions = PlainColumn.ofInts(IntStream.range(0, LENGTH - 3));
        PlainColumn mask = positions.map(BOOLEAN, _ -> PlainColumn.flag(random.nextDouble() < share));
        Node flags = flow.input(mask.toColumn());
        for (ColumnType type : List.of(UINT8, INT16, INT32, FLOAT64)) {
            PlainColumn values = positions.cast(type);
            flow.expect(flow.input(values.toColumn()).filter(flags).values(), values.filter(mask));
        }
        flow.expect(flags.filter(flags).positions(), positions.filter(mask));
        flow.check();
    }

    @Test
    void aGatherByKeptPositionsMayReadAShorterColumn() {
        PlainColumn positions = PlainColumn.ofInts(IntStream.range(0, LENGTH));
        Node all = flow.input(positions.toColumn());
        PlainColumn shorter = PlainColumn.ofInts(random.ints(1500));
        flow.expect(
                flow.input(shorter.toColumn())
                        .gather(all.filter(all.lessThan(1500)).positions()),
                shorter);
        flow.check();
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.002, 0.05, 0.9})
    void nullsAreCountedAndSkippedInSegmentsOfAnyLength(double share) {
        PlainColumn values = PlainColumn.ofInts(random.ints(LENGTH))
                .map(FLOAT64, value -> random.nextDouble() < share ? (Number) value.doubleValue() : null);
        int[] offsets = IntStream.concat(
                        IntStream.of(0, 0, 32, 64, 1024, 3500, LENGTH, LENGTH), random.ints(60, 0, 1500))
                .sorted()
                .toArray();
        Node x = flow.input(values.toColumn());
        Segments parts = Segments.ofOffsets(offsets);
        flow.expect(x.count(parts), values.summarise(INT32, offsets, PlainColumn::count));
        flow.expect(x.min(parts), values.fold(Reduction.MIN, Form.TOTAL, offsets));
        flow.expect(x.runningMax(parts), values.fold(Reduction.MAX, Form.INCLUSIVE, offsets));
        flow.expect(x.exclusiveScan(Reduction.MIN, parts), values.fold(Reduction.MIN, Form.EXCLUSIVE, offsets));
        flow.check();
    }

    @Test
    void anElementInNoSegmentTakesNoValueFromItsNeighbours() {
        Node x = flow.input(FLOAT64, 5, null, null, 3, null, null, 7, null);
        flow.expect(x.runningMax(Segments.ofOffsets(2, 5)), FLOAT64, 5, null, null, 3, 3, null, 7, null);
        flow.check();
    }
}
