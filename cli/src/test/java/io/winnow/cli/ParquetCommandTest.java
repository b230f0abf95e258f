package io.winnow.cli;

import static io.winnow.cli.ArrowFiles.FLOAT64;
import static io.winnow.cli.ArrowFiles.INT64;
import static io.winnow.cli.ArrowFiles.TEXT;
import static io.winnow.cli.ArrowFiles.nested;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.IntervalUnit;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Util;
import org.junit.jupiter.api.Test;

class ParquetCommandTest extends CsvTestBase {
    @Test
    void pyarrowsFileKeepsItsValuesAndTheOrderOfItsCategories() throws IOException {
        Files.write(folder.resolve("a.parquet"), sample("pyarrow.parquet"));
        succeeds("sort a.parquet b.parquet --by k:desc");
        succeeds("sort b.parquet c.csv --by size");
        assertThat(read("c.csv")).isEqualTo("""
            k,size,until,tags
            1,small,,[]
            3,medium,9999-12-31T00:00:00,"[""a"",null]"
            2,large,1969-07-20T20:17:00,
            """);
    }

    @Test
    void duckDbsIntervalIsNotMarkedAsNulls() throws IOException {
        Files.write(folder.resolve("a.parquet"), sample("duckdb.parquet"));
        succeeds("top a.parquet b.parquet --by price -k 1");
        succeeds("sort b.parquet c.csv --by k");
        assertThat(read("c.csv"))
                .endsWith("1,000000000100000000000000,0.25,\"[{\"\"key\"\":\"\"n\"\",\"\"value\"\":1}]\"\n");
        FileMetaData footer = footerOf("b.parquet");
        assertThat(footer.schema.get(2).converted_type).isEqualTo(ConvertedType.INTERVAL);
        assertThat(footer.schema.get(2).isSetLogicalType()).isFalse();
    }

    @Test
    void randomNestedRowsComeBackAcrossBatches() throws IOException {
        Random random = new Random(1);
        UnaryOperator<Object> orNull = value -> random.nextInt(5) == 0 ? null : value;
        Function<Supplier<Object>, Object> list = element ->
                orNull.apply(Stream.generate(element).limit(random.nextInt(3)).toList());
        byte[] table = new ArrowFiles(
                        Field.nullable("k", INT64),
                        Field.nullable("small", new ArrowType.Int(8, false)),
                        Field.nullable("when", new ArrowType.Timestamp(TimeUnit.NANOSECOND, "Asia/Tokyo")),
                        Field.nullable("long", new ArrowType.Duration(TimeUnit.SECOND)),
                        Field.nullable("price", new ArrowType.Decimal(20, 2, 128)),
                        nested(
                                "lists",
                                ArrowType.List.INSTANCE,
                                nested(
                                        "element",
                                        ArrowType.Struct.INSTANCE,
                                        Field.nullable("x", FLOAT64),
                                        nested("words", ArrowType.List.INSTANCE, Field.nullable("element", TEXT)))))
                .batch(IntStream.range(0, 70_000)
                        .mapToObj(row -> Arrays.asList(
                                row,
                                orNull.apply(random.nextInt(256)),
                                orNull.apply(random.nextLong()),
                                orNull.apply(random.nextInt()),
                                orNull.apply(random.nextLong()),
                                list.apply(() -> orNull.apply(Arrays.asList(
                                        orNull.apply(random.nextGaussian()),
                                        list.apply(() -> orNull.apply("w" + random.nextInt(9))))))))
                        .toList())
                .file();
        Files.write(folder.resolve("a.arrow"), table);
        succeeds("sort a.arrow b.parquet --by k:desc");
        succeeds("sort b.parquet c.arrow --by k");
        assertThat(ArrowFiles.read(Files.readAllBytes(folder.resolve("c.arrow"))))
                .isEqualTo(ArrowFiles.read(table));
    }

    @Test
    void partsAreOneTableIfTheirColumnsAgree() throws IOException {
        Files.write(
                folder.resolve("a.arrow"),
                new ArrowFiles(ArrowFiles.encoded("c", 8, false), Field.nullable("v", INT64))
                        .dictionary("x", "y")
                        .rows(0, 1, 1, 5)
                        .file());
        Files.write(
                folder.resolve("b.arrow"),
                new ArrowFiles(ArrowFiles.encoded("c", 8, false), Field.nullable("v", INT64))
                        .dictionary("y", "z")
                        .rows(0, 7, 1, 9)
                        .file());
        succeeds("sort a.arrow b.arrow -o " + folder + "/parts/ --to parquet --by v");
        write("parts/_SUCCESS", "");
        assertThat(succeeds("quantiles " + folder + "/parts -o c.csv --of v --at 0.5 --per c")
                        .err())
                .isEmpty();
        assertThat(read("c.csv")).isEqualTo("c,v_q0.5\nx,1.0\ny,6.0\nz,9.0\n");

        Files.write(
                folder.resolve("b.arrow"),
                new ArrowFiles(ArrowFiles.encoded("c", 8, false), Field.nullable("w", INT64))
                        .dictionary("y")
                        .rows(0, 7)
                        .file());
        fails(1, "sort a.arrow b.arrow -o c.csv --by c", "b.arrow as Arrow: its column 2 is w");
        Files.createDirectory(folder.resolve("parts/year=2024"));
        fails(1, "sort " + folder + "/parts -o c.csv --by c", "year=2024, which would be lost");
    }

    @Test
    void parquetAndArrowPartsJoin() throws IOException {
        Files.write(
                folder.resolve("a.arrow"),
                new ArrowFiles(Field.nullable("s", TEXT)).rows("x").file());
        succeeds("sort a.arrow b.parquet --by s");
        succeeds("sort b.parquet a.arrow -o c.csv --by s");
        assertThat(read("c.csv")).isEqualTo("s\nx\nx\n");
    }

    @Test
    void quantilesOfDatesAndTimesHaveTheirTypes() throws IOException {
        long day = 86_400_000;
        Files.write(
                folder.resolve("a.arrow"),
                new ArrowFiles(
                                Field.nullable("d", new ArrowType.Date(DateUnit.DAY)),
                                Field.nullable("ms", new ArrowType.Date(DateUnit.MILLISECOND)),
                                Field.nullable("ns", new ArrowType.Timestamp(TimeUnit.NANOSECOND, "UTC")))
                        .rows(
                                -3,
                                -3 * day,
                                1_700_000_000_000_000_001L,
                                0,
                                0,
                                1_700_000_000_000_000_005L,
                                null,
                                null,
                                null)
                        .file());
        succeeds("quantiles a.arrow b.parquet --of d,ms,ns --at 0.5");
        succeeds("sort b.parquet c.csv --by d_q0.5");
        assertThat(read("c.csv"))
                .isEqualTo("d_q0.5,ms_q0.5,ns_q0.5\n1969-12-30,1969-12-30,2023-11-14T22:13:20.000000003Z\n");
        fails(2, "rolling a.arrow b.arrow --of d --window 2", "rolling needs numbers");
    }

    @Test
    void damageIsNamedOrHarmless() throws IOException {
        byte[] whole = sample("pyarrow.parquet");
        Files.write(folder.resolve("a.parquet"), Arrays.copyOf(whole, whole.length - 1));
        fails(1, "sort a.parquet b.parquet --by k", "truncated or damaged (it has no footer)");
        write("a.parquet", "");
        fails(1, "sort a.parquet b.parquet --by k", "it is empty");
        int refused = 0;
        for (int i = 4; i < whole.length; i += 3) {
            byte[] damaged = whole.clone();
            damaged[i] ^= 0x55;
            Files.write(folder.resolve("a.parquet"), damaged);
            Files.deleteIfExists(folder.resolve("b.parquet"));
            Result result = run("sort a.parquet b.parquet --by k");
            if (result.status() != 0) {
                refused++;
                assertThat(result.err()).as("byte %d", i).hasLineCount(1).containsAnyOf("a.parquet", "b.parquet");
                assertThat(folder.resolve("b.parquet")).doesNotExist();
            }
        }
        assertThat(refused).isGreaterThan(100);
    }

    @Test
    void whatParquetCannotHoldIsRefused() throws IOException {
        Files.write(
                folder.resolve("a.arrow"),
                new ArrowFiles(
                                Field.nullable("k", INT64),
                                Field.nullable("i", new ArrowType.Interval(IntervalUnit.YEAR_MONTH)))
                        .rows(1, 2)
                        .file());
        fails(1, "sort a.arrow b.parquet --by k", "Parquet has no type for 'i'");
        Files.write(
                folder.resolve("a.arrow"),
                new ArrowFiles(Field.nullable("k", INT64), Field.nullable("v", INT64), Field.nullable("v", INT64))
                        .rows(1, 2, 3)
                        .file());
        fails(1, "sort a.arrow b.parquet --by k", "'v' repeats one");
        gives("PAR1,PAR2 / 2,1 / 1,2", "sort --by PAR1", "PAR1,PAR2 / 1,2 / 2,1");
    }

    /** Spark would read any other type without its zone. */
    @Test
    void aQuantileOfSparksTimestampsIsStoredAsTheyAre() throws IOException {
        Files.write(folder.resolve("a.parquet"), sample("pyarrow.parquet"));
        succeeds("quantiles a.parquet b.parquet --of until --at 1");
        assertThat(footerOf("b.parquet").schema.get(1).type).isEqualTo(org.apache.parquet.format.Type.INT96);
        succeeds("sort b.parquet c.csv --by until_q1");
        assertThat(read("c.csv")).isEqualTo("until_q1\n9999-12-31T00:00:00\n");
    }

    private FileMetaData footerOf(String name) throws IOException {
        byte[] file = Files.readAllBytes(folder.resolve(name));
        int length = ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN).getInt(file.length - 8);
        return Util.readFileMetaData(new ByteArrayInputStream(file, file.length - 8 - length, length));
    }
}
