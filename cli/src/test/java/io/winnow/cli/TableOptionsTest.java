package io.winnow.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.stream.IntStream;
import org.apache.arrow.vector.types.pojo.Field;
import org.junit.jupiter.api.Test;

/** Natural order, several columns of values, quantiles of dates and times, and tables on a terminal. */
class TableOptionsTest extends CsvTestBase {
    @Test
    void digitsCountAsNumbersInNaturalOrder() throws IOException {
        gives(
                "f / file10 / file02 / file / file2 / file2a / file99999999999999999999 / File3",
                "sort --by f:natural",
                "f / File3 / file / file2 / file02 / file2a / file10 / file99999999999999999999");
        gives("v,n / 1.9,a / ,b / 1.10,c", "sort --by v:natural:desc", "v,n / 1.10,c / 1.9,a / ,b");
        gives("g,v / s10,1 / s2,2 / s10,3", "quantiles --of v --at 1 --per g:natural", "g,v_q1 / s2,2 / s10,3");
        Files.write(
                folder.resolve("a.arrow"),
                new ArrowFiles(Field.nullable("f", ArrowFiles.TEXT))
                        .rows("a10", null, "a9")
                        .file());
        succeeds("top a.arrow b.csv --by f:natural -k 2");
        assertThat(read("b.csv")).isEqualTo("f\na9\na10\n");
    }

    @Test
    void eachColumnOfValuesKeepsItsOwnManner() throws IOException {
        gives(
                "g;x;d / a;1,5;2024-01-01 / a;2,5;2024-01-04 / b;1,25;",
                "quantiles --of x,d --at 0.5,1 --per g",
                "g;x_q0.5;x_q1;d_q0.5;d_q1 / a;2;2,5;2024-01-02;2024-01-04 / b;1,25;1,25;;");
        gives(
                "x,y / 1,10 / 2,30",
                "rolling --of x,y --window 2",
                "x,y,x_rolling_q0.5,y_rolling_q0.5 / 1,10,, / 2,30,1.5,20");
        refuses("x / 1", "quantiles --of x,X --at 0.5", 2, "--of has a column twice");
    }

    @Test
    void quantilesOfTimesAreTimes() throws IOException {
        String median = "quantiles --of t --at 0.5";
        gives("t / 31/01/1960 / 04/02/1960", median, "t_q0.5 / 1960-02-02");
        gives("t / 2024-01-31 23:00 / 2024-02-01 02:00:01", median, "t_q0.5 / 2024-02-01T00:30:00.5");
        gives("t / 2024-01-31T10:00+02:00 / 2024-01-31T10:00Z", median, "t_q0.5 / 2024-01-31T09:00:00Z");
        gives("t / 9:05 AM / 1:05 PM", median, "t_q0.5 / 11:05:00");
        gives("t / 00:30:00+02:00", median, "t_q0.5 / 22:30:00Z");
        gives("t / 58:30 / 1:02:03", median, "t_q0.5 / 01:00:16.5");
        gives("t / 23:00 / 58:30", median, "t_q0.5 / 00:40:45");
        gives("t / 9:00 / 13:30", median, "t_q0.5 / 11:15:00");
        refuses("t / 23:00 / 75:30", median, 1, "can be read in two ways");
        gives("t / -2 days / -1h", median, "t_q0.5 / -24:30:00");
        refuses("t / 2020-01-01 10:00 / 2024-01-31T10:00Z", median, 1, "do not both have an offset");
        refuses("t / 2024-01-31 / 2024-02-01 / soon", median, 1, "'soon' in column 't' is not a date");
        refuses("t / 12:30 / 0:00:03", median, 1, "can be read in two ways");
    }

    @Test
    void numpysOtherMethods() throws IOException {
        String table = "v / 10 / 20 / 30 / 40";
        gives(table, "quantiles --of v --at 0.4,0.5 --method lower", "v_q0.4,v_q0.5 / 20,20");
        gives(table, "quantiles --of v --at 0.4,0.5 --method higher", "v_q0.4,v_q0.5 / 30,30");
        gives(table, "quantiles --of v --at 0.4,0.5 --method nearest", "v_q0.4,v_q0.5 / 20,30");
        gives(table, "quantiles --of v --at 0.4,1 --method midpoint", "v_q0.4,v_q1 / 25,40");
    }

    @Test
    void aTerminalIsShownAnAlignedTable() throws IOException {
        System.setProperty("winnow.internal.stdoutIsTerminal", "true");
        try {
            write("a.csv", "name;n\n東京;100\n\"a\033b\";2\n" + "x".repeat(50) + ";3\n");
            assertThat(succeeds("sort a.csv - --by n").out().lines())
                    .containsExactly(
                            "name" + " ".repeat(40) + "n",
                            "a\\u001Bb" + " ".repeat(36) + "2",
                            "x".repeat(37) + "...    3",
                            "東京" + " ".repeat(38) + "100");
            npy("a.npy", "<i2", false, "100,", IntStream.range(0, 100).toArray());
            assertThat(succeeds("sort a.npy - --descending").out())
                    .startsWith("99\n98\n")
                    .contains("89\n... 79 more rows ...\n 9\n")
                    .endsWith(" 0\n");
        } finally {
            System.clearProperty("winnow.internal.stdoutIsTerminal");
        }
    }

    @Test
    void theVersionNamesAllThree() {
        assertThat(succeeds("--version").out()).contains("Winnow ", "Java " + Runtime.version(), "TornadoVM ");
    }
}
