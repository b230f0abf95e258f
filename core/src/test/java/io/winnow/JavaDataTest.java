package io.winnow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Lists, records, text and 2-D arrays, and how columns and tables show their data. */
class JavaDataTest {
    enum Size {
        SMALL,
        LARGE {}
    }

    record Shirt(String name, Size size, Integer stock, double price) {}

    private static final List<Shirt> SHIRTS = List.of(
            new Shirt("plain", Size.LARGE, 3, 9.5),
            new Shirt(null, Size.SMALL, null, 20),
            new Shirt("Check", null, 1, 9.5));

    @Test
    void recordsKeepTheirTextEnumsAndNulls() {
        Table table = Table.fromRecords(SHIRTS, Shirt.class);
        assertThat(table.toRecords(Shirt.class)).isEqualTo(SHIRTS);
        Winnow.sortByKey(table, "size");
        assertThat(table.toRecords(Shirt.class)).containsExactly(SHIRTS.get(1), SHIRTS.get(0), SHIRTS.get(2));
        assertThat(Tables.unique(table, List.of("name")).column("name").toStringArray())
                .containsExactly("Check", "plain", null);
        assertThat(Winnow.compute(
                                table.column("size"),
                                size -> size.equalTo("LARGE").orElse(0))
                        .toBooleanArray())
                .containsExactly(false, true, false);
        assertThat(Winnow.compute(
                                table.column("name"),
                                name -> name.equalTo("none").sum())
                        .getLong(0))
                .isZero();
    }

    @Test
    void labelsAreNeverMadeUp() {
        assertThatThrownBy(() -> Column.of(new int[1]).getString(0)).hasMessageContaining("INT32[1] has none");
        Column sizes = Column.of(new int[] {2}).asRanks(Levels.ofLabels("sizes", List.of("S", "M")));
        assertThatThrownBy(() -> sizes.getString(0)).hasMessage("element 0 is the rank 2, but sizes has 2 labels");
        assertThatThrownBy(() -> Levels.ofLabels("sizes", List.of("S", "S"))).hasMessageContaining("must all differ");
        Flow flow = new Flow();
        Node text = flow.input("text", Texts.ranks(List.of("a", "b")));
        flow.output(text.equalTo("a"));
        try (Pipeline pipeline = flow.compile(Backend.CPU)) {
            pipeline.input(text).copyFrom(Texts.ranks(List.of("b", "c")));
            assertThatThrownBy(pipeline::run).hasMessageContaining("equalTo needs the labels of text");
        }
    }

    @Test
    void ranksNeverComeToStandForOtherLabels() {
        Column text = Texts.ranks(List.of("20", "100", "3"));
        assertThat(Winnow.compute(text, x -> x.cast(ColumnType.FLOAT64)).toStringArray())
                .containsExactly("20", "100", "3");
        assertThatThrownBy(() -> Winnow.compute(text, x -> x.cast(ColumnType.BOOLEAN)))
                .hasMessageStartingWith("cast would mix up the 3 labels");
        Column other = Texts.ranks(List.of("y", "x"));
        assertThatThrownBy(() -> text.slice(0, 2).copyFrom(other)).hasMessageContaining("other levels");
        assertThatThrownBy(() -> Winnow.gather(other, new int[] {0, 1}, text.slice(0, 2)))
                .hasMessageContaining("other levels");
        Column sizes = Table.fromRecords(SHIRTS, Shirt.class).column("size");
        assertThatThrownBy(() -> Winnow.compute(sizes, size -> size.equalTo("HUGE")))
                .hasMessage("equalTo was given HUGE, which is no label of Size");
    }

    @Test
    void aListIsSortedStablyByAnyKey() {
        List<Shirt> shirts = new ArrayList<>(SHIRTS);
        Winnow.sort(shirts, Shirt::price, Direction.DESCENDING);
        assertThat(shirts).containsExactly(SHIRTS.get(1), SHIRTS.get(0), SHIRTS.get(2));
        Winnow.sort(shirts, Shirt::name, Nulls.FIRST);
        assertThat(shirts).containsExactly(SHIRTS.get(1), SHIRTS.get(2), SHIRTS.get(0));
        Winnow.sort(shirts, Shirt::size);
        assertThat(shirts).containsExactly(SHIRTS.get(1), SHIRTS.get(0), SHIRTS.get(2));
        List<BigDecimal> decimals = Arrays.asList(new BigDecimal("2.0"), null, new BigDecimal("2"), BigDecimal.ONE);
        Winnow.sort(decimals, decimal -> decimal);
        assertThat(decimals).hasToString("[1, 2.0, 2, null]");
        String[] words = {"pear", null, "Fig"};
        assertThat(Winnow.argsort(words)).containsExactly(2, 0, 1);
        Winnow.sort(words);
        assertThat(words).containsExactly("Fig", "pear", null);
    }

    @Test
    void rowsOfAnyLengthsGoInAndOut() {
        float[][] rows = {{3, 1}, {}, {9, 7, 8}};
        Winnow.sortEachRow(rows, Direction.DESCENDING);
        assertThat(rows).isDeepEqualTo(new float[][] {{3, 1}, {}, {9, 8, 7}});
        assertThat(Winnow.median(Column.copyOfRows(rows), Segments.ofRows(rows)).toDoubleArray())
                .containsExactly(2, Double.NaN, 8);
        boolean[][] flags = {{true, false}, {true, true}};
        assertThat(Column.copyOfRows(flags).shape()).isEqualTo(Shape.of(2, 2));
        Winnow.sortEachRow(flags);
        assertThat(flags[0]).containsExactly(false, true);
        assertThatThrownBy(() -> Column.copyOfRows(rows).copyToRows(new float[2][2]))
                .hasMessageContaining("exactly 5 elements, but the rows have 4");
        assertThatThrownBy(() -> Column.copyOfRows(new int[2][3]).copyToRows(new int[3][2]))
                .hasMessageContaining("2 rows of 3");
        assertThatThrownBy(() -> Winnow.sortEachRow(new int[][] {{1}, null})).hasMessageContaining("row 1");
    }

    @Test
    void aColumnShowsItsFirstAndLastValues() {
        assertThat(Column.of(IntStream.range(0, 100).toArray()))
                .hasToString("INT32[100] [0, 1, 2, 3, 4, ..., 95, 96, 97, 98, 99]");
        assertThat(Column.of(new float[] {0.1f, 20, -3, 4}).reshape(Shape.of(2, 2)))
                .hasToString("FLOAT32[2x2]\n 0.1  20.0\n-3.0   4.0");
        assertThat(Texts.ranks(Arrays.asList("a\nb", null))).hasToString("INT32[2] [\"a\\u000ab\", null]");
        Column closed = Column.allocate(ColumnType.INT8, 1);
        closed.close();
        assertThat(closed).hasToString("INT8[1] (the column is closed)");
    }

    @Test
    void aTableShowsItsRowsAligned() {
        assertThat(Table.fromRecords(SHIRTS, Shirt.class).toString().lines())
                .containsExactly(
                        "      name     size  stock  price",
                        "0  \"plain\"  \"LARGE\"      3    9.5",
                        "1     null  \"SMALL\"   null   20.0",
                        "2  \"Check\"     null      1    9.5",
                        "[3 rows x 4 columns]");
        assertThat(Table.of("x", Column.of(new int[1000])).toString().lines())
                .hasSize(13)
                .contains("...  ...", "999    0");
    }
}
