package io.winnow.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.Transparency;
import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.ComponentColorModel;
import java.awt.image.DataBuffer;
import java.awt.image.IndexColorModel;
import java.awt.image.Raster;
import java.awt.image.WritableRaster;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MedianCommandTest extends CommandTestBase {

    @ParameterizedTest
    @CsvSource({
        "png,0,1",
        "png,0,2",
        "png,0,3",
        "png,0,4",
        "png,1,1",
        "png,1,3",
        "tiff,0,4",
        "tiff,1,1",
        "tiff,2,1",
        "tiff,4,1",
        "tiff,4,3",
        "tiff,5,1"
    })
    void imagesKeepTheirDepthAndChannels(String format, int dataType, int channels) throws IOException {
        ColorModel model = new ComponentColorModel(
                ColorSpace.getInstance(channels < 3 ? ColorSpace.CS_GRAY : ColorSpace.CS_sRGB),
                channels % 2 == 0,
                false,
                channels % 2 == 0 ? Transparency.TRANSLUCENT : Transparency.OPAQUE,
                dataType);
        double scale = dataType == DataBuffer.TYPE_BYTE
                ? 1
                : dataType == DataBuffer.TYPE_USHORT ? 1001 : dataType == DataBuffer.TYPE_SHORT ? 301 : 0.125;
        WritableRaster raster = model.createCompatibleWritableRaster(4, 1);
        for (int channel = 0; channel < channels; channel++) {
            raster.setSamples(0, 0, 4, 1, channel, scaled(scale, channel, 10, 40, 20, 30));
        }
        ImageIO.write(
                new BufferedImage(model, raster, false, null),
                format,
                folder.resolve("a." + format).toFile());

        succeeds("median a.%1$s b.%1$s --size 1x2 --border nearest".formatted(format));
        Raster result = ImageIO.read(folder.resolve("b." + format).toFile()).getRaster();
        assertThat(result.getSampleModel().getDataType()).isEqualTo(dataType);
        assertThat(result.getNumBands()).isEqualTo(channels);
        for (int channel = 0; channel < channels; channel++) {
            assertThat(result.getSamples(0, 0, 4, 1, channel, new double[4]))
                    .isEqualTo(scaled(scale, channel, 10, 40, 40, 30));
        }
        if (dataType != DataBuffer.TYPE_BYTE) {
            fails(1, "median a." + format + " c.jpg --size 3", "JPEG cannot hold");
        }
    }

    private static double[] scaled(double scale, int offset, int... values) {
        return IntStream.of(values)
                .mapToDouble(value -> (value + offset) * scale)
                .toArray();
    }

    @Test
    void aPaletteIsFilteredByItsColoursAndNotItsIndices() throws IOException {
        byte[] reds = {90, 10, 50};
        BufferedImage image = new BufferedImage(
                3, 1, BufferedImage.TYPE_BYTE_INDEXED, new IndexColorModel(8, 3, reds, new byte[3], new byte[3]));
        image.getRaster().setSamples(0, 0, 3, 1, 0, new int[] {0, 1, 2});
        ImageIO.write(image, "png", folder.resolve("a.png").toFile());
        succeeds("median a.png a.png --size 1x3");
        assertThat(ImageIO.read(folder.resolve("a.png").toFile()).getRaster().getSamples(0, 0, 3, 1, 0, new int[3]))
                .containsExactly(90, 50, 50);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void everyPageOfATiffInEitherByteOrder(boolean bigEndian) throws IOException {
        ByteOrder order = bigEndian ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
        int[][] pages = {{256, 60_000, 1}, {7, 300, 200}};
        Files.write(folder.resolve("a.tif"), Tiffs.of(order, 3, 1, false, pages));
        succeeds("median a.tif b.tif --size 1x3");
        assertThat(Tiffs.read(Files.readAllBytes(folder.resolve("b.tif"))))
                .extracting(page -> page.samples)
                .containsExactly(new long[] {256, 256, 1}, new long[] {7, 200, 200});
        fails(1, "median a.tif b.png --size 3", "PNG cannot hold the 2 pages");
        Files.write(folder.resolve("loop.tif"), Tiffs.of(order, 3, 1, true, pages));
        fails(1, "median loop.tif b.tif --size 3", "list of pages is damaged");
    }

    @ParameterizedTest
    @ValueSource(strings = {"png", "tif"})
    void oneBitStaysOneBit(String format) throws IOException {
        BufferedImage image = new BufferedImage(6, 1, BufferedImage.TYPE_BYTE_BINARY);
        image.getRaster().setSamples(0, 0, 6, 1, 0, new int[] {0, 1, 0, 0, 1, 1});
        ImageIO.write(image, format, folder.resolve("a." + format).toFile());
        succeeds("median a.%1$s b.%1$s --size 1x3".formatted(format));
        Raster result = ImageIO.read(folder.resolve("b." + format).toFile()).getRaster();
        assertThat(result.getSampleModel().getSampleSize()).containsExactly(1);
        assertThat(result.getSamples(0, 0, 6, 1, 0, new int[6])).containsExactly(0, 0, 0, 0, 1, 1);
    }

    @Test
    void aTiffPaletteThatWasShiftedUpKeepsItsColours() throws IOException {
        byte[] reds = new byte[256];
        reds[0] = 90;
        BufferedImage image = new BufferedImage(
                1, 1, BufferedImage.TYPE_BYTE_INDEXED, new IndexColorModel(8, 256, reds, new byte[256], new byte[256]));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        ImageIO.write(image, "tiff", bytes);
        // ImageIO writes 90 as 0x5A5A, and Pillow as 0x5A00.
        Files.writeString(
                folder.resolve("a.tif"),
                bytes.toString(StandardCharsets.ISO_8859_1).replace("ZZ", "Z\0"),
                StandardCharsets.ISO_8859_1);
        succeeds("median a.tif b.png --size 1");
        assertThat(ImageIO.read(folder.resolve("b.png").toFile()).getRaster().getSample(0, 0, 0))
                .isEqualTo(90);
    }

    @Test
    void aFillKeepsAllSixtyFourBits() throws IOException {
        npy("a.npy", "<u8", false, "1,", 0, 0, 0, 0);
        succeeds("median a.npy b.npy --size 3 --fill 9223372036854775809");
        assertThat(folder.resolve("b.npy")).hasBinaryContent(npyBytes("<u8", false, "1,", 1, 0, 0, 0x8000));
        fails(2, "median a.npy b.npy --size 3 --fill -1", "UINT64 cannot hold");
        fails(2, "median a.npy b.npy --size 3 --fill 18446744073709551616", "UINT64 cannot hold");
    }

    @Test
    void arraysWithRanksAndFills() throws IOException {
        npy("a.npy", ">i2", false, "4,", 10, 40, 20, 30);
        succeeds("median a.npy b.npy --size 3 --rank -1");
        assertThat(folder.resolve("b.npy")).hasBinaryContent(npyBytes(">i2", false, "4,", 40, 40, 40, 30));
        succeeds("median a.npy b.npy --size 3 --percentile 0 --fill -5");
        assertThat(folder.resolve("b.npy")).hasBinaryContent(npyBytes(">i2", false, "4,", -5, 10, 20, -5));
        fails(2, "median a.npy b.npy --size 3 --fill 40000", "INT16 cannot hold");
        fails(2, "median a.npy b.npy --size 3 --rank 3", "rank 3 is out of range");
        fails(2, "median a.npy b.npy --size 3x3", "is 1-D");
        fails(2, "median a.npy b.npy --size big", "must be N, ROWSxCOLUMNS or");
    }

    @ParameterizedTest
    @ValueSource(strings = {"png", "jpg", "tiff"})
    void whatIsNoImageOrOnlyPartOfOneIsNamed(String format) throws IOException {
        Files.writeString(folder.resolve("text." + format), "no image");
        fails(1, "median text." + format + " b.png --size 3", "text." + format + " is not an image");

        BufferedImage image = new BufferedImage(64, 64, BufferedImage.TYPE_BYTE_GRAY);
        image.getRaster()
                .setSamples(0, 0, 64, 64, 0, new Random(1).ints(64 * 64, 0, 256).toArray());
        ByteArrayOutputStream whole = new ByteArrayOutputStream();
        ImageIO.write(image, format, whole);
        Files.write(folder.resolve("part." + format), Arrays.copyOf(whole.toByteArray(), whole.size() / 2));
        fails(1, "median part." + format + " b.png --size 3", "cannot read " + folder.resolve("part." + format));
    }
}
