package io.winnow.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The answers for arrays are those of {@code scipy.ndimage}. */
class FootprintCommandTest extends ImageTestBase {
    private static final int DESCRIPTION = TiffDirectory.DESCRIPTION;

    @Test
    void oneNumberMeansEveryAxisOfAVolumeInEitherOrder() throws IOException {
        npy("c.npy", "<i2", false, "2, 2, 2", 1, 2, 3, 4, 5, 6, 7, 8);
        npy("f.npy", "<i2", true, "2, 2, 2", 1, 5, 3, 7, 2, 6, 4, 8);
        for (String name : List.of("c", "f")) {
            succeeds("median " + name + ".npy b.npy --size 3");
            assertThat(folder.resolve("b.npy"))
                    .hasBinaryContent(npyBytes("<i2", false, "2, 2, 2", 3, 3, 3, 4, 5, 6, 6, 6));
        }
        succeeds("median c.npy b.npy --radius 1 --rank 0");
        assertThat(folder.resolve("b.npy")).hasBinaryContent(npyBytes("<i2", false, "2, 2, 2", 1, 1, 1, 2, 1, 2, 3, 4));
    }

    @Test
    void aMaskWithAnOriginOverAVolumeWhoseLastAxisIsOne() throws IOException {
        npy("a.npy", "<i2", false, "2, 3, 1", 1, 2, 3, 4, 5, 6);
        npy("mask.npy", "<i2", false, "1, 3, 2", 0, 1, 0, 0, 0, 0);
        succeeds("median a.npy b.npy --footprint mask.npy --origin 0,1,0 --fill 9");
        assertThat(folder.resolve("b.npy")).hasBinaryContent(npyBytes("<i2", false, "2, 3, 1", 9, 9, 1, 9, 9, 4));
    }

    @Test
    void aWindowThatCannotBeIsRefusedWithItsCause() throws IOException {
        npy("a.npy", "<i2", false, "2, 2, 2", 1, 2, 3, 4, 5, 6, 7, 8);
        npy("empty.npy", "<i2", false, "1, 1, 2", 0, 0);
        fails(2, "median a.npy b.npy --footprint empty.npy", "the footprint is empty");
        fails(2, "median a.npy b.npy --size 3 --origin -2", "the origin -2 lies outside the window");
        fails(2, "median a.npy b.npy --size 3 --origin 0,0", "one for each of the 3 axes");
        fails(2, "median a.npy b.npy --size 3x3", "--size 3x3 has 2 axes, but");
        fails(2, "median a.npy b.npy --size 102", "hold at most 1048576 values");
        fails(2, "median a.npy b.npy --radius 51", "must be from 0 to 50");
        fails(2, "median a.npy b.npy --radius 1 --size 3", "one of --size, --radius and --footprint");
        fails(2, "median a.npy b.npy", "one of --size, --radius and --footprint");
        fails(1, "sort a.npy b.npy", "has 3 dimensions, but must have 1 or 2");
    }

    /** Pages of two pixels, of which the first has a value and the second is 0. */
    private static byte[] stack(String description, int... values) {
        TiffDirectory[] pages = IntStream.of(values)
                .mapToObj(value -> TiffDirectory.page(2, 1, 1, 8, value, 0))
                .toArray(TiffDirectory[]::new);
        pages[0].text(DESCRIPTION, description);
        return Tiffs.write(pages);
    }

    private List<Long> greatestAcrossPages(byte[] stack) throws IOException {
        return Tiffs.read(median(stack, "tif", "--size 3x1x1 --rank -1")).stream()
                .map(page -> page.samples[0])
                .toList();
    }

    @Test
    void threeAxesCrossThePages() throws IOException {
        assertThat(greatestAcrossPages(stack("any", 1, 2, 3, 4, 5, 6))).containsExactly(2L, 3L, 4L, 5L, 6L, 6L);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ImageJ=1.54\nimages=6\nchannels=2\nslices=3\n",
                "ImageJ=1.54\nimages=6\nchannels=2\nframes=3\n",
                "<OME><Pixels DimensionOrder=\"XYCZT\" SizeC=\"2\" SizeZ=\"3\" SizeT=\"1\"></Pixels></OME>"
            })
    void theChannelsOfAHyperstackStayApart(String description) throws IOException {
        assertThat(greatestAcrossPages(stack(description, 1, 10, 2, 20, 3, 30)))
                .containsExactly(2L, 20L, 3L, 30L, 3L, 30L);
    }

    @Test
    void theVolumesOfATimeSeriesStayApart() throws IOException {
        assertThat(greatestAcrossPages(stack("ImageJ=1.54\nimages=6\nslices=3\nframes=2\n", 1, 2, 3, 4, 5, 6)))
                .containsExactly(2L, 3L, 3L, 5L, 6L, 6L);
    }

    @Test
    void theSamplesOfAPixelStayApart() throws IOException {
        byte[] stack = Tiffs.write(
                TiffDirectory.page(2, 1, 3, 8, 1, 20, 3, 0, 0, 9), TiffDirectory.page(2, 1, 3, 8, 10, 2, 30, 8, 0, 0));
        assertThat(Tiffs.read(median(stack, "tif", "--size 3x1x1 --rank -1")))
                .allSatisfy(page -> assertThat(page.samples).containsExactly(10, 20, 30, 8, 0, 9));
    }

    @Test
    void pagesThatMakeNoOneVolumeAreRefused() throws IOException {
        Files.write(folder.resolve("a.tif"), stack("{\"shape\": [2, 3, 1, 2]}", 1, 2, 3, 4, 5, 6));
        fails(1, "median a.tif b.tif --size 3x3x3", "hold several volumes");
        Files.write(folder.resolve("a.tif"), stack("{\"shape\": [3, 1, 2], \"axes\": \"CYX\"}", 1, 2, 3));
        fails(1, "median a.tif b.tif --size 3x3x3", "has only one slice");
        Files.write(folder.resolve("a.tif"), stack("any", 1));
        fails(1, "median a.tif b.tif --size 3x3x3", "has only one slice");
        Files.write(
                folder.resolve("a.tif"),
                Tiffs.write(TiffDirectory.page(2, 1, 1, 8, 1, 2), TiffDirectory.page(1, 1, 1, 8, 1)));
        fails(1, "median a.tif b.tif --size 3x3x3", "differ in size, type or meaning");
    }

    @Test
    void theAxesThatTifffileNamesKeepChannelsApart() throws IOException {
        Files.write(
                folder.resolve("a.tif"), stack("{\"shape\": [3, 2, 1, 2], \"axes\": \"ZCYX\"}", 1, 50, 9, 70, 3, 60));
        succeeds("median a.tif b.tif --size 3x1x1");
        assertThat(Tiffs.read(Files.readAllBytes(folder.resolve("b.tif"))))
                .extracting(page -> page.samples[0])
                .containsExactly(1L, 50L, 3L, 60L, 3L, 60L);
    }
}
