package io.winnow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Flows far past the memory budget, against the same flows on the CPU. The contract suite repeats some on real drivers. */
class PiecesTest {
    private static final Backend SMALL = Backend.PTX.withMemory(400_000);
    private static final int LENGTH = 120_000;

    static Stream<Segments> segments() {
        Random random = new Random(1);
        boolean[] flags = new boolean[LENGTH];
        random.ints(3000, 0, LENGTH / 2).forEach(head -> flags[head] = true);
        return Stream.of(
                Segments.whole(),
                Segments.ofLength(1),
                Segments.ofLength(30),
                Segments.ofLength(40_000),
                Segments.ofFlags(flags),
                Segments.ofOffsets(7, 7, 9, 50_000, 50_000, 50_001, 110_000),
                Segments.ofOffsets(5));
    }

    @ParameterizedTest
    @MethodSource("segments")
    void sorts(Segments segments) {
        Column keys = Column.of(new Random(2)
                .ints(LENGTH, -99, 99)
                .mapToDouble(i -> i % 17 == 0 ? Double.NaN : i)
                .toArray());
        for (Direction direction : Direction.values()) {
            assertAsOnTheCpu(keys, node -> node.sort(segments, direction));
            assertAsOnTheCpu(keys, node -> node.argsort(segments, direction));
        }
    }

    @ParameterizedTest
    @EnumSource
    void filters(Border border) {
        Column pixels = Column.of(new Random(3).ints(LENGTH).toArray());
        for (Shape shape :
                List.of(Shape.of(LENGTH), Shape.of(LENGTH, 1), Shape.of(3, 40_000), new Shape(200, 200, 3))) {
            for (Window window : List.of(Window.median(1, 4), Window.median(5, 3), Window.rank(8, 2, -2))) {
                assertAsOnTheCpu(pixels.reshape(shape), node -> node.rankFilter(window.withBorder(border)));
            }
        }
    }

    @Test
    void aBudgetTooSmallForAnyPieceIsRefused() {
        assertThatThrownBy(() -> Winnow.sort(new long[LENGTH], Backend.PTX.withMemory(8)))
                .isInstanceOf(BackendException.class)
                .hasMessageContaining("raise -Dwinnow.memory");
    }

    private static void assertAsOnTheCpu(Column input, UnaryOperator<Node> operation) {
        Flow flow = new Flow();
        Node result = flow.output(operation.apply(flow.input("input", input)));
        try (Pipeline pieces = flow.compile(SMALL);
                Pipeline cpu = flow.compile(Backend.CPU)) {
            pieces.run();
            cpu.run();
            assertThat(pieces.explain()).containsPattern("pieces|tiles");
            assertThat(pieces.output(result)
                            .memory()
                            .mismatch(cpu.output(result).memory()))
                    .as("the first byte that differs in %s", input)
                    .isNegative();
        }
    }
}
