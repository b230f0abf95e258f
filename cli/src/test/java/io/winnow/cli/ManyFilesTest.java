package io.winnow.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;

class ManyFilesTest extends CsvTestBase {
    @Test
    void aBadFileIsNamedAndDoesNotStopTheOthers() throws IOException {
        Files.createDirectory(folder.resolve("in"));
        npy("in/a.npy", "<i2", false, "3,", 3, 1, 2);
        npy("in/b.npy", "<i2", false, "3,", 1);
        npy("in/c.npy", "<i2", false, "3,", 9, 8, 7);
        write("in/notes.txt", "");
        Result result = run("sort %s/in -o %1$s/out".formatted(folder));
        assertThat(result.status()).isOne();
        assertThat(result.err()).contains("'notes.txt'", "b.npy is truncated", "1 of 3 files failed");
        assertThat(folder.resolve("out/a.npy")).hasBinaryContent(npyBytes("<i2", false, "3,", 1, 2, 3));
        assertThat(folder.resolve("out/b.npy")).doesNotExist();
        assertThat(folder.resolve("out/c.npy")).hasBinaryContent(npyBytes("<i2", false, "3,", 7, 8, 9));
    }

    @Test
    void outputsThatWouldCollideAreRefusedBeforeAnyWork() throws IOException {
        Files.createDirectory(folder.resolve("other"));
        for (String name : List.of("a.npy", "b.npy", "other/b.npy")) {
            npy(name, "<i2", false, "1,", 1);
        }
        fails(2, "median a.npy b.npy other/b.npy --size 1 -o " + folder + "/out", "would both be written to");
        assertThat(folder.resolve("out")).doesNotExist();
        Files.createSymbolicLink(folder.resolve("other/a.npy"), folder.resolve("b.npy"));
        fails(2, "median a.npy b.npy --size 1 -o " + folder + "/other", "would replace the input");
        fails(2, "median a.npy b.npy --size 1 -o " + folder, "would be replaced by its own result");
        succeeds("median a.npy b.npy --size 1 --force -o " + folder);
        fails(2, "median a.npy b.npy -o c.npy --size 1", "OUT must be a folder");
        fails(2, "median a.npy b.npy c.npy --size 1", "name the output with -o");
    }

    @Test
    void tablesAreReadAsOneWhateverTheirEncodingsAndFooters() throws IOException {
        write("a.csv", "k,name\n3,x\n1,y\nSource: a survey");
        Files.writeString(folder.resolve("b.csv"), "k,name\n2,\"grö,ße\"\n", StandardCharsets.ISO_8859_1);
        write("c.csv", "K,Name\n0,東京");
        succeeds("sort a.csv b.csv c.csv -o all.csv --by k");
        assertThat(read("all.csv")).isEqualTo("k,name\n0,東京\n1,y\n2,\"grö,ße\"\n3,x\n");
    }

    @Test
    void aFaultInOnePartNamesItAndWritesNothing() throws IOException {
        write("a.csv", "k,v\n1,1\n2,2\n");
        write("b.csv", "k,v\n3,3\n4,four\n");
        write("c.csv", "v,k\n5,5\n");
        fails(1, "quantiles a.csv b.csv -o all.csv --of v --at 0.5", "b.csv, line 3");
        fails(1, "sort a.csv c.csv -o all.csv --by k", "c.csv has the columns 'v', 'k'");
        fails(2, "sort a.csv a.csv -o all.csv --by k", "given twice");
        fails(2, "sort " + folder + " -o a.csv --by k", "is the output and also one of the parts");
        write("c.csv", "k;v\n5;1,250\n");
        fails(1, "sort a.csv c.csv -o all.csv --by v", "c.csv separates its cells with ';'");
        Files.createDirectory(folder.resolve("_delta_log"));
        fails(1, "sort " + folder + " -o all.csv --by k", "Delta Lake");
    }

    @Test
    void tablesGetAFileEachInAFolder() throws IOException {
        write("a.csv", "k,v\n2,a\n1,b\n");
        write("b.csv", "k\n4\n3\n");
        succeeds("top a.csv b.csv --by k -k 1 --to tsv -o " + folder + "/out/");
        assertThat(read("out/a.tsv")).isEqualTo("k\tv\n1\tb\n");
        assertThat(read("out/b.tsv")).isEqualTo("k\n3\n");
    }
}
