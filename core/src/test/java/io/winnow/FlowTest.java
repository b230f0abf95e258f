package io.winnow;

import static io.winnow.ColumnType.FLOAT32;
import static io.winnow.ColumnType.INT32;
import static io.winnow.ColumnType.UINT8;
import static io.winnow.Direction.ASCENDING;
import static io.winnow.Direction.DESCENDING;
import static io.winnow.Reduction.MIN;
import static io.winnow.Reduction.SUM;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.foreign.Arena;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** What is refused as a flow is built, and what the planner makes of it. */
class FlowTest {
    private final Flow flow = new Flow();
    private final Node floats = flow.input("floats", FLOAT32, 8);
    private final Node bytes = flow.input("bytes", UINT8, Shape.of(2, 4));

    @Test
    void wrongTypesAndOptionsShowWhenANodeIsAdded() {
        Node foreign = new Flow().input("foreign", INT32, 8);
        assertThatThrownBy(() -> floats.gather(floats)).hasMessage("indices must be INT32, but floats is FLOAT32");
        assertThatThrownBy(() -> floats.gather(foreign)).hasMessageContaining("belongs to another flow");
        assertThatThrownBy(() -> floats.sort(Segments.ofOffsets(foreign)))
                .hasMessageContaining("belongs to another flow");
        assertThatThrownBy(() -> floats.sort(ASCENDING, DESCENDING)).hasMessageContaining("give one Direction");
        assertThatThrownBy(() -> floats.scan(SUM, DESCENDING)).hasMessageContaining("scan takes no Direction");
        assertThatThrownBy(() -> floats.reduce(MIN).rankFilter(Window.median(1, 3)))
                .hasMessageContaining("must hold no nulls");
        assertThatThrownBy(() -> bytes.column(4)).hasMessageContaining("column 4 is out of range: bytes has 4 columns");
        assertThatThrownBy(() -> bytes.rankFilter(Window.median(3, 3).withFill(256)))
                .hasMessage("the fill value is 256, which UINT8 cannot hold");
        assertThatThrownBy(() -> bytes.rankFilter(Window.median(3, 3).withFill(0.5)))
                .hasMessageContaining("cannot hold");
        assertThatThrownBy(flow::compile).hasMessageContaining("no output");
    }

    @Test
    void badSegmentsAndWindowsAreRefusedAtOnce() {
        assertThatThrownBy(() -> Segments.ofOffsets(0, 3, 2))
                .hasMessage("offsets must not decrease: offsets[2] is 2, after 3");
        assertThatThrownBy(() -> Segments.ofOffsets(Column.of(new long[] {0, 1L << 32})))
                .hasMessageContaining("offsets[1] is 4294967296");
        assertThatThrownBy(() -> Segments.ofLength(0)).hasMessageContaining("at least 1");
        assertThatThrownBy(() -> Window.rank(3, 3, 9)).hasMessageContaining("ranks -9 to 8");
        assertThatThrownBy(() -> Window.percentile(3, 3, Double.NaN)).hasMessageContaining("from 0 to 100");
        assertThatThrownBy(() -> Window.median(0, 3)).hasMessageContaining("sides of at least 1");
        assertThatThrownBy(() -> Winnow.sort(new int[3], Segments.ofFlags(true)))
                .hasMessageContaining("values has 3 elements but flags has 1");
        assertThatThrownBy(() -> Winnow.sort(new int[4097], Algorithm.ODD_EVEN)).hasMessageContaining("up to 4096");
    }

    @Test
    void payloadsShareOneSortAndUnusedNodesAreNotRun() {
        floats.scan(SUM);
        flow.output(floats.sortBy(floats, Segments.ofLength(4)));
        flow.output(bytes.sortBy(floats, Segments.ofLength(4)));
        try (Pipeline pipeline = flow.compile(Backend.CPU)) {
            assertThat(pipeline.explain()).containsOnlyOnce("network of 4").doesNotContain("scan");
        }
    }

    @Test
    void plansProfilesAndMessagesNameTheCallsThatTheUserMade() {
        Flow named = new Flow();
        Node price = named.input("price", Column.of(new int[] {1, 2, 3}));
        Node total = price.apply(Operator.TIMES, price).reduce(SUM);
        named.output(total);
        try (Pipeline pipeline = named.compile(Backend.CPU)) {
            pipeline.run();
            String step = "reduce(TIMES(price)), fused with TIMES(price); from price -> INT64[1]";
            assertThat(pipeline.explain().lines().skip(1))
                    .singleElement()
                    .asString()
                    .contains(step);
            assertThat(pipeline.profile().steps())
                    .extracting(Profile.Entry::name)
                    .containsExactly(step);
        }
        named.output(price.top(2).values().apply(Operator.PLUS, price));
        try (Pipeline pipeline = named.compile(Backend.CPU)) {
            assertThatThrownBy(pipeline::run).hasMessageContaining("rows(price) has 2 elements but price has 3");
        }
    }

    @Test
    void aMedianHasRoomForAsManyGroupsAsTheLongestColumnHasRows() {
        Node keys = flow.input("long", ColumnType.INT8, Shape.MAX_LENGTH - 1);
        Groups groups = keys.groups();
        assertThat(groups.values().median(groups.segments()).capacity()).isEqualTo(keys.capacity());
    }

    @Test
    void anImageMustFitItsCapacityInEachDirection() {
        flow.output(bytes.rankFilter(Window.median(3, 3)));
        try (Pipeline pipeline = flow.compile(Backend.CPU)) {
            pipeline.input(bytes).reshape(Shape.of(4, 2));
            assertThatThrownBy(pipeline::run)
                    .hasMessage("bytes has the shape 4x2, which does not fit its capacity of 2x4");
            pipeline.input(floats).reshape(Shape.of(2, 2));
            assertThatThrownBy(pipeline::run).hasMessageContaining("does not fit its capacity");
            pipeline.input(bytes).reshape(Shape.of(2, 2));
            assertThatThrownBy(pipeline::run)
                    .hasMessage("floats has the shape 2x2, which does not fit its capacity of 8");
        }
    }

    @Test
    void aReduceByFlagsHasNoNullsAndAKnownLength() {
        float[] greatest = new float[2];
        Node values = flow.input("values", Column.of(new float[] {1, 3, 2}));
        flow.output(values.reduce(Reduction.MAX, Segments.ofFlags(false, false, true)), Column.of(greatest));
        assertThatThrownBy(() ->
                        flow.output(values.reduce(SUM), Column.of(greatest).slice(1, 2)))
                .hasMessageContaining("overlaps");
        try (Pipeline pipeline = flow.compile(Backend.CPU)) {
            pipeline.run();
        }
        assertThat(greatest).containsExactly(3, 2);
    }

    @Test
    void anotherThreadsMemoryIsRefusedBeforeAnythingIsWritten() {
        float[] first = {-1, -1, -1, -1, -1, -1, -1, -1};
        flow.output(floats.gather(floats.argsort()), Column.of(first));
        try (Arena arena = Arena.ofConfined()) {
            flow.output(bytes, Column.of(UINT8, arena.allocate(8)));
            try (Pipeline pipeline = flow.compile(Backend.CPU)) {
                assertThatThrownBy(CompletableFuture.runAsync(pipeline::run, Thread::startVirtualThread)::join)
                        .hasMessageContaining("confined to another thread");
            }
        }
        assertThat(first).containsOnly(-1);
    }

    @Test
    void aDiagramShowsTheNodesAndKeepsNamesAsText() {
        Flow flow = new Flow();
        Node keys = flow.input("a\"]) --> <b>`%%{é}`\n#1;", ColumnType.INT32, 8);
        Node heads = flow.input("end", ColumnType.BOOLEAN, 8);
        flow.output(keys.sort(Segments.ofFlags(heads)));
        assertThat(flow.toMermaid()).isEqualTo("""
        flowchart TD
            n0(["a#34;#93;#41; #45;#45;#62; #60;b#62;#96;#37;#8203;#37;#123;#233;#125;#96;#65533;#35;1#59;<br>INT32 8"])
            n1(["end<br>BOOLEAN 8"])
            n2[["sort, in segments<br>INT32 8"]]
            n0 --> n2
            n1 --> n2
        """);
    }
}
