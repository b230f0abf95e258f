package io.winnow.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.formats.file.InputFile;
import io.winnow.formats.npy.Npy;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

/** The answers are those of pandas. */
class RollingCommandTest extends CommandTestBase {
    private String rolled(String input, String options) throws IOException {
        Files.writeString(folder.resolve("a.csv"), input);
        succeeds("rolling a.csv b.csv " + options);
        return Files.readString(folder.resolve("b.csv"));
    }

    @Test
    void eachGroupRollsAloneAndTheRowsStayAsTheyStand() throws IOException {
        assertThat(rolled("id,temp\r\n\"a\",1.0\r\nb,10\r\na,4\r\nb,\r\na,2", "--of temp --window 2 --per id"))
                .isEqualTo("id,temp,temp_rolling_q0.5\r\n\"a\",1.0,\r\nb,10,\r\na,4,2.5\r\nb,,\r\na,2,3\r\n");
    }

    @Test
    void centredWithALeastCountAndAQuantile() throws IOException {
        assertThat(rolled("x\n1\n\n5\n3\n", "--of x --window 3 --center --min-periods 1 --at 0.25"))
                .isEqualTo("x,x_rolling_q0.25\n1,1\n,2\n5,3.5\n3,3.5\n");
    }

    @Test
    void theNewCellIsInItsColumnWhateverTheRowsShape() throws IOException {
        assertThat(rolled(
                        "Readings\n\nx;y;z\n1,5;a;b\n2,5;a\n# a remark\n4,5;a;b;;\n\nSource: us\n",
                        "--of x --window 1"))
                .isEqualTo(
                        "Readings\n\nx;y;z;x_rolling_q0.5\n1,5;a;b;1,5\n2,5;a;;2,5\n# a remark\n4,5;a;b;4,5\n\nSource: us\n");
        assertThat(rolled("x,y\n\"1,5\",a\n", "--of x --window 1 --type x=decimal-comma"))
                .isEqualTo("x,y,x_rolling_q0.5\n\"1,5\",a,\"1,5\"\n");
        assertThat(rolled("x|y\n---|---\n1|a\n", "--of x --window 1"))
                .isEqualTo("x|y|x_rolling_q0.5\n---|---|---\n1|a|1\n");
        assertThat(rolled("1,2\n3,4\n", "--of 1 --window 2 --no-header")).isEqualTo("1,2,\n3,4,3\n");
        assertThat(rolled("x,y\n", "--of x --window 2")).isEqualTo("x,y,x_rolling_q0.5\n");
    }

    @Test
    void theNewNameIsNeitherTakenNorAFormula() throws IOException {
        assertThat(rolled("x,x_rolling_q0.5\n1,7\n", "--of x --window 1"))
                .startsWith("x,x_rolling_q0.5,x_rolling_q0.5_\n");
        assertThat(rolled("=x,y\n1,7\n", "--of =x --window 1")).startsWith("=x,y,'=x_rolling_q0.5\n");
    }

    @Test
    void anArrayGetsAColumnOfDoubles() throws IOException {
        npy("a.npy", "<i2", false, "2,", 1, 4);
        succeeds("rolling a.npy b.npy --of 0 --window 2");
        try (InputFile file = new InputFile(folder.resolve("b.npy"));
                Npy result = Npy.read(file, 2)) {
            assertThat(result.header().dimensions()).containsExactly(2, 2);
            assertThat(result.column().toDoubleArray()).containsExactly(1, Double.NaN, 4, 2.5);
        }
    }

    @Test
    void aWindowThatCannotBeIsRefused() throws IOException {
        Files.writeString(folder.resolve("a.csv"), "x\n1\n");
        fails(2, "rolling a.csv b.csv --of x --window 0", "must have 1 to 1048576 rows, but has 0");
        fails(2, "rolling a.csv b.csv --of x --window 1048577", "must have 1 to 1048576 rows");
        fails(2, "rolling a.csv b.csv --of x --window 2 --min-periods 3", "the least count is 3");
        fails(2, "rolling a.csv b.csv --of x --window 2 --at 50", "from 0 to 1");
    }
}
