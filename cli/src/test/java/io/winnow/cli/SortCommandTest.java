package io.winnow.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.formats.file.InputFile;
import io.winnow.formats.npy.Npy;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SortCommandTest extends CommandTestBase {

    @ParameterizedTest
    @CsvSource({"<i2,false", ">i2,false", "<i2,true", ">i2,true"})
    void eachRowInEveryLayoutAndInPlace(String descr, boolean fortran) throws IOException {
        npy(
                "a.npy",
                descr,
                fortran,
                "2, 3",
                fortran ? new int[] {256, 9, -1, 8, 2, 7} : new int[] {256, -1, 2, 9, 8, 7});
        succeeds("sort a.npy a.npy");
        assertWrote("a.npy", descr, "2, 3", -1, 2, 256, 7, 8, 9);
    }

    @Test
    void segmentsAndDirection() throws IOException {
        npy("a.npy", "<i2", false, "5,", 1, 2, 3, 4, 5);
        npy("offsets.npy", ">i2", false, "3,", 1, 3, 5);
        npy("flags.npy", "<u2", false, "5,", 0, 0, 0, 1, 0);
        succeeds("sort a.npy b.npy --descending --offsets offsets.npy --algorithm odd-even");
        assertWrote("b.npy", "<i2", "5,", 1, 3, 2, 5, 4);
        assertThat(succeeds("sort a.npy b.npy --descending --flags flags.npy --algorithm radix --explain")
                        .err())
                .contains("LSD radix");
        assertWrote("b.npy", "<i2", "5,", 3, 2, 1, 5, 4);
    }

    @Test
    void indicesWithinRowsAndOfRows() throws IOException {
        npy("a.npy", "<i2", false, "3, 2", 5, 1, 4, 7, 5, 3);
        succeeds("sort a.npy b.npy --indices");
        assertWrote("b.npy", "<i4", "3, 2", 1, 0, 0, 0, 0, 0, 1, 0, 1, 0, 0, 0);
        succeeds("sort a.npy b.npy --by 0,1:desc --indices");
        assertWrote("b.npy", "<i4", "3,", 1, 0, 2, 0, 0, 0);
        succeeds("sort a.npy b.npy --by 0:desc");
        assertWrote("b.npy", "<i2", "3, 2", 5, 1, 5, 3, 4, 7);
    }

    @ParameterizedTest
    @ValueSource(strings = {"0,", "0, 3", "3, 0"})
    void emptyArraysAreNoError(String shape) throws IOException {
        npy("a.npy", "<f8", false, shape);
        succeeds("sort a.npy b.npy");
        assertWrote("b.npy", "<f8", shape);
        succeeds("median a.npy b.npy --size 3");
        assertWrote("b.npy", "<f8", shape);
    }

    @Test
    void everyTruncationIsNamed() throws IOException {
        byte[] whole = npyBytes("<i2", false, "2,", 1, 2);
        Files.write(folder.resolve("out.npy"), whole);
        for (int length = 1; length < whole.length; length++) {
            Files.write(folder.resolve("a.npy"), Arrays.copyOf(whole, length));
            fails(1, "sort a.npy out.npy", "a.npy is truncated");
        }
    }

    @Test
    void badFilesAreNamed() throws IOException {
        npy("a.npy", "<i2", false, "3,", 3, 2, 1);
        npy("down.npy", "<i2", false, "3,", 0, 2, 1);
        npy("complex.npy", "<c8", false, "1,", 0);
        npy("cube.npy", "<i2", false, "1, 1, 1", 0);
        npy("huge.npy", "<i2", false, "99999999999999999999,");
        Files.writeString(folder.resolve("text.npy"), "1,2,3\n");
        fails(1, "sort a.npy b.npy --offsets down.npy", "offsets must not decrease: offsets[2] is 1, after 2");
        fails(1, "sort complex.npy b.npy", "dtype 'c8'");
        fails(1, "sort cube.npy b.npy", "3 dimensions");
        fails(1, "sort huge.npy b.npy", "a column holds up to");
        fails(1, "sort text.npy b.npy", "text.npy is not a .npy file");
        fails(1, "sort gone.npy b.npy", "gone.npy: no such file");
        fails(1, "sort a.npy nowhere/b.npy", "nowhere: no such file or folder");
    }

    @Test
    void wrongCallsExitWithTwo() throws IOException {
        npy("a.npy", "<i2", false, "1, 2", 2, 1);
        fails(2, "sort a.npy b.npy --backend metal", "unknown backend 'metal'");
        fails(2, "sort a.npy b.npy --algorithm quick", "not one of auto, odd-even, bitonic, radix");
        fails(2, "sort a.npy b.npy --by 2", "column 2 is out of range");
        fails(2, "sort a.npy b.npy --by price", "must be a column's number");
        fails(2, "sort a.npy b.npy --offsets a.npy", "need a 1-D array");
        fails(2, "sort a.npy b.npy --by 0:asc:desc", "opposite orders");
        fails(2, "sort a.npy b.png", "named as an image");
        fails(2, "sort a.npy b.out --to csv", "cannot be written as csv");
        fails(2, "sort a.npy", "Missing required parameter");
    }

    @Test
    void everyFloat16IsSortedAndKeepsItsBits() throws IOException {
        npy("a.npy", ">f2", false, "4,", 0x3C00, 0xBC00, 0x0001, 0x8000);
        succeeds("sort a.npy b.npy");
        assertWrote("b.npy", ">f2", "4,", 0xBC00, 0x8000, 0x0001, 0x3C00);
        int[] all = IntStream.range(0, 1 << 16).toArray();
        npy("a.npy", "<f2", false, "65536, 1", all);
        succeeds("sort a.npy b.npy");
        assertWrote("b.npy", "<f2", "65536, 1", all);
    }

    private void assertWrote(String name, String descr, String shape, int... shorts) {
        assertThat(folder.resolve(name)).hasBinaryContent(npyBytes(descr, false, shape, shorts));
    }

    @Test
    void topRowsOfAMatrix() throws IOException {
        npy("a.npy", "<i2", false, "4, 2", 1, 5, 0, 6, 1, 9, 0, 2);
        succeeds("top a.npy b.npy --by 1:desc -k 1 --per 0");
        assertThat(folder.resolve("b.npy")).hasBinaryContent(npyBytes("<i2", false, "2, 2", 0, 6, 1, 9));
        succeeds("quantiles a.npy b.npy --of 1 --at 0.5 --per 0");
        try (Npy medians = Npy.read(new InputFile(folder.resolve("b.npy")), 2)) {
            assertThat(medians.column().toDoubleArray()).containsExactly(0, 4, 1, 7);
        }
    }
}
