package io.winnow.cli;

import static io.winnow.cli.ArrowFiles.FLOAT64;
import static io.winnow.cli.ArrowFiles.INT64;
import static io.winnow.cli.ArrowFiles.TEXT;
import static io.winnow.cli.ArrowFiles.encoded;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.compression.CompressionUtil;
import org.apache.arrow.vector.ipc.ArrowFileReader;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ArrowCommandTest extends CommandTestBase {
    @ParameterizedTest
    @EnumSource
    void batchesWithADictionaryInEachCompression(CompressionUtil.CodecType codec) throws IOException {
        Files.write(folder.resolve("a.arrow"), sample(codec));
        succeeds("sort a.arrow b.arrows --by City,n:desc");
        succeeds("top b.arrows c.arrow --by n -k 9 --per city");
        succeeds("sort c.arrow d.csv --by city");
        assertThat(folder.resolve("d.csv"))
                .hasContent(
                        "city,day,n\nBern,1970-01-02,1\nBern,1970-01-05,4\nOslo,1970-01-01,0\nOslo,1970-01-04,3\n,1970-01-03,2\n,1970-01-06,5\n");
        succeeds("quantiles a.arrow q.arrow --of n --at 0.5 --per city");
        succeeds("sort q.arrow q.tsv --by n_q0.5");
        assertThat(folder.resolve("q.tsv")).hasContent("city\tn_q0.5\nOslo\t1.5\nBern\t2.5\n\t3.5\n");
        fails(2, "quantiles a.arrow r.arrow --of city --at 0.5", "quantiles need numbers");
        fails(2, "sort a.arrow r.arrow --by town", "has no column 'town'");
    }

    @Test
    void aTruncatedFileIsNamed() throws IOException {
        byte[] whole = sample(CompressionUtil.CodecType.NO_COMPRESSION);
        for (int length = 0; length < whole.length; length += 97) {
            Files.write(folder.resolve("a.arrow"), Arrays.copyOf(whole, length));
            fails(1, "sort a.arrow b.arrow --by n", "a.arrow as Arrow: it is truncated or damaged");
        }
    }

    @Test
    void nanIsNullInAKeyButAGroupOfItsOwn() throws IOException {
        write(new ArrowFiles(Field.nullable("v", FLOAT64), Field.nullable("n", FLOAT64))
                .rows(Double.NaN, 1.5, 2.5, 2.5, null, 3.5, 7.5, 4.5));
        assertCsv("top a.arrows b.csv --by v:desc -k 2", "v,n\n7.5,4.5\n2.5,2.5\n");
        assertCsv("sort a.arrows b.csv --by v:desc", "v,n\n7.5,4.5\n2.5,2.5\nNaN,1.5\n,3.5\n");
        assertCsv("quantiles a.arrows b.csv --of n --at 1 --per v", "v,n_q1\n2.5,2.5\n7.5,4.5\nNaN,1.5\n,3.5\n");
        assertCsv("top a.arrows b.csv --by n -k 1 --per v", "v,n\n2.5,2.5\n7.5,4.5\nNaN,1.5\n,3.5\n");
    }

    @Test
    void theTwoZerosAreOneGroup() throws IOException {
        write(new ArrowFiles(Field.nullable("g", FLOAT64), Field.nullable("v", FLOAT64))
                .rows(0.0, 1.0, -0.0, 2.0, 0.0, 9.0));
        assertCsv("quantiles a.arrows b.csv --of v --at 0.5 --per g", "g,v_q0.5\n0.0,2.0\n");
        assertCsv("top a.arrows b.csv --by v:desc -k 1 --per g", "g,v\n0.0,9.0\n");
    }

    @Test
    void aSummaryKeepsIntegersThatADoubleWouldRound() throws IOException {
        long large = (1L << 53) + 1;
        write(new ArrowFiles(Field.nullable("g", INT64), Field.nullable("v", new ArrowType.Decimal(38, 0, 128)))
                .rows(large, large, large - 1, null));
        assertCsv(
                "quantiles a.arrows b.csv --of v --at 0.5 --per g",
                "g,v_q0.5\n9007199254740992,\n9007199254740993,9007199254740993\n");
    }

    @Test
    void anOrderedDictionarySortsInItsOwnOrder() throws IOException {
        write(new ArrowFiles(encoded("level", 8, true))
                .dictionary("low", "medium", "high")
                .rows(2, 0, 1));
        assertCsv("sort a.arrows b.csv --by level", "level\nlow\nmedium\nhigh\n");
    }

    @Test
    void eachBatchOfAStreamIsReadWithItsOwnDictionary() throws IOException {
        write(new ArrowFiles(encoded("airport", 8, false), Field.nullable("delay", FLOAT64))
                .dictionary("JFK", "LAX")
                .rows(0, 1.0, 1, 2.0)
                .dictionary("SFO", "JFK")
                .rows(0, 30.0, 1, 40.0));
        assertCsv(
                "quantiles a.arrows b.csv --of delay --at 0.5 --per airport",
                "airport,delay_q0.5\nJFK,20.5\nLAX,2.0\nSFO,30.0\n");
    }

    @Test
    void anEmptyStringIsQuotedAndNoLineIsBlank() throws IOException {
        write(new ArrowFiles(Field.nullable("t", TEXT)).rows("b", "", null, "a"));
        assertCsv("sort a.arrows b.csv --by t", "t\n\"\"\na\nb\n\"\"\n");
        write(new ArrowFiles(Field.nullable("t", TEXT), Field.nullable("n", INT64)).rows("", 1, null, null));
        assertCsv("sort a.arrows b.csv --by t", "t,n\n\"\",1\n,\n");
    }

    @Test
    void textCannotRunAsAFormula() throws IOException {
        write(new ArrowFiles(Field.nullable("t", TEXT), encoded("@d", 8, false), Field.nullable("n", FLOAT64))
                .dictionary("-x")
                .rows("=2+3", 0, -5.5));
        assertCsv("sort a.arrows b.csv --by t", "t,'@d,n\n'=2+3,'-x,-5.5\n");
        assertCsv("sort a.arrows b.csv --by t --raw-text", "t,@d,n\n=2+3,-x,-5.5\n");
        assertCsv("quantiles a.arrows b.csv --of n --at 1 --per t", "t,n_q1\n'=2+3,-5.5\n");
    }

    @Test
    void aValueThatTextCannotShowIsRefused() throws IOException {
        write(new ArrowFiles(Field.nullable("t", TEXT)).rows((Object) new byte[] {(byte) 0xE9}));
        fails(1, "sort a.arrows b.csv --by t", "the column 't' holds text that is not UTF-8");
        write(new ArrowFiles(Field.nullable("t", new ArrowType.Time(TimeUnit.SECOND, 32))).rows(90_000));
        fails(1, "sort a.arrows b.csv --by t", "holds 90000, which is out of range");
    }

    @Test
    void emptyStringViewsAreMovedHoweverMany() throws IOException {
        write(new ArrowFiles(Field.nullable("t", ArrowType.Utf8View.INSTANCE))
                .rows(Collections.nCopies(9000, "").toArray()));
        assertCsv("sort a.arrows b.csv --by t", "t\n" + "\"\"\n".repeat(9000));
    }

    @Test
    void aPandasRangeIndexMovesWithItsRowsInEveryBatch() throws IOException {
        int rows = 70_000;
        String pandas =
                "{\"index_columns\": [{\"kind\": \"range\", \"name\": \"id\", \"start\": 101, \"stop\": %d, \"step\": 1}], \"columns\": []}"
                        .formatted(101 + rows);
        write(new ArrowFiles(new Schema(List.of(Field.nullable("n", INT64)), Map.of("pandas", pandas)))
                .rows(IntStream.range(0, rows).map(row -> -row).boxed().toArray()));
        succeeds("sort a.arrows b.feather --by n");
        ArrowFiles.Contents sorted = ArrowFiles.read(Files.readAllBytes(folder.resolve("b.feather")));
        assertThat(sorted.schema().getCustomMetadata().get("pandas")).contains("\"index_columns\":[\"id\"]");
        assertThat(sorted.rows())
                .isEqualTo(LongStream.range(1 - rows, 1)
                        .mapToObj(n -> List.of(n, 101 - n))
                        .toList());
    }

    @Test
    void theRangeIndicesOfPartsStayWithTheirRows() throws IOException {
        writePart("a.arrows", "\"id\"", 101, 1, 5, 3);
        writePart("b.arrows", "\"id\"", 40, -10, 4, 6);
        succeeds("sort a.arrows b.arrows -o all.feather --by n");
        ArrowFiles.Contents sorted = ArrowFiles.read(Files.readAllBytes(folder.resolve("all.feather")));
        assertThat(sorted.schema().getCustomMetadata().get("pandas")).contains("\"index_columns\":[\"id\"]");
        assertThat(sorted.rows())
                .isEqualTo(List.of(List.of(3L, 102L), List.of(4L, 40L), List.of(5L, 101L), List.of(6L, 30L)));
    }

    @Test
    void rangeIndicesThatOnlyCountTheRowsOfPartsAddNoColumn() throws IOException {
        writePart("a.arrows", "null", 0, 1, 5, 3);
        writePart("b.arrows", "null", 2, 1, 4);
        writePart("c.arrows", "null", 0, 1, 6);
        succeeds("sort a.arrows b.arrows c.arrows -o all.feather --by n");
        assertThat(ArrowFiles.read(Files.readAllBytes(folder.resolve("all.feather")))
                        .rows())
                .isEqualTo(List.of(List.of(3L), List.of(4L), List.of(5L), List.of(6L)));
    }

    /** The labels and their name are those that pandas.concat gives. */
    @Test
    void aPartWithoutAnIndexCountsItsRows() throws IOException {
        writePart("a.arrows", "\"id\"", 101, 1, 5, 3);
        Files.write(folder.resolve("b.arrows"), new ArrowFiles(Field.nullable("n", INT64)).rows(4, 6).stream());
        for (String parts : List.of("a.arrows b.arrows", "b.arrows a.arrows")) {
            succeeds("sort " + parts + " -o all.feather --by n");
            ArrowFiles.Contents sorted = ArrowFiles.read(Files.readAllBytes(folder.resolve("all.feather")));
            assertThat(sorted.schema().getFields().getLast().getName()).isEqualTo("__index_level_0__");
            assertThat(sorted.rows())
                    .isEqualTo(List.of(List.of(3L, 102L), List.of(4L, 0L), List.of(5L, 101L), List.of(6L, 1L)));
        }
    }

    private void writePart(String file, String name, int start, int step, Object... values) throws IOException {
        String pandas =
                "{\"index_columns\": [{\"kind\": \"range\", \"name\": %s, \"start\": %d, \"stop\": %d, \"step\": %d}], \"columns\": []}"
                        .formatted(name, start, start + step * values.length, step);
        Files.write(
                folder.resolve(file),
                new ArrowFiles(new Schema(List.of(Field.nullable("n", INT64)), Map.of("pandas", pandas)))
                        .rows(values).stream());
    }

    @Test
    void aFooterKeepsTheMetadataThatStillHolds() throws IOException {
        Files.write(
                folder.resolve("a.arrow"),
                new ArrowFiles(Field.nullable("n", INT64))
                        .footer(Map.of("author", "me", "sorted_by", "n"))
                        .rows(1, 2)
                        .file());
        succeeds("sort a.arrow a.arrow --by n:desc");
        try (BufferAllocator allocator = new RootAllocator();
                ArrowReader reader = ArrowFiles.open(Files.readAllBytes(folder.resolve("a.arrow")), allocator)) {
            assertThat(reader.loadNextBatch()).isTrue();
            assertThat(((ArrowFileReader) reader).getMetaData()).isEqualTo(Map.of("author", "me"));
        }
    }

    private void write(ArrowFiles table) throws IOException {
        Files.write(folder.resolve("a.arrows"), table.stream());
    }

    private void assertCsv(String command, String expected) {
        succeeds(command);
        assertThat(folder.resolve("b.csv")).as(command).hasContent(expected);
    }

    /** Six rows in two batches. The dictionary is not in order, and every third city is null. */
    static byte[] sample(CompressionUtil.CodecType codec) throws IOException {
        return new ArrowFiles(
                        encoded("city", 8, false),
                        Field.nullable("day", new ArrowType.Date(DateUnit.DAY)),
                        Field.nullable("n", INT64))
                .compressed(codec)
                .dictionary("Oslo", "Bern")
                .rows(0, 0, 0, 1, 1, 1, null, 2, 2)
                .rows(0, 3, 3, 1, 4, 4, null, 5, 5)
                .file();
    }
}
