package io.winnow.cli;

import static io.winnow.cli.TiffDirectory.BITS;
import static io.winnow.cli.TiffDirectory.COLOR_MAP;
import static io.winnow.cli.TiffDirectory.COMPRESSION;
import static io.winnow.cli.TiffDirectory.DESCRIPTION;
import static io.winnow.cli.TiffDirectory.EXTRA_SAMPLES;
import static io.winnow.cli.TiffDirectory.PHOTOMETRIC;
import static io.winnow.cli.TiffDirectory.PLANAR;
import static io.winnow.cli.TiffDirectory.PREDICTOR;
import static io.winnow.cli.TiffDirectory.SAMPLE_FORMAT;
import static io.winnow.cli.TiffDirectory.page;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.cli.Pngs.Chunk;
import java.awt.image.BufferedImage;
import java.awt.image.DataBuffer;
import java.awt.image.Raster;
import java.awt.image.WritableRaster;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The samples that are filtered are the file's own, whatever colours they stand for. */
class ImageSamplesTest extends ImageTestBase {
    @ParameterizedTest
    @CsvSource({"12,1,1", "12,3,1", "10,3,2", "14,1,1"})
    void aCamerasCountsAreNotRescaled(int bits, int channels, int planar) throws IOException {
        long white = (1L << bits) - 1;
        long[] counts =
                LongStream.range(0, 3L * channels).map(i -> white - 100 * i).toArray();
        byte[] file = Tiffs.write(page(3, 1, channels, bits, counts).shorts(PLANAR, planar));
        TiffDirectory result = asTiff(file).getFirst();
        assertThat(result.samples).isEqualTo(counts);
        assertThat(result.values(BITS)).containsOnly(16L);
        assertThat(result.values(281)).as("the greatest value").containsOnly(white);
        assertThat(Pngs.samples(copy(file, "png"))).isEqualTo(counts);
        fails(1, "median in.image out.tif --size 3 --fill " + (white + 1), bits + "-bit samples");
    }

    @Test
    void aLookupTableBesideGreyIsKeptAndNotApplied() throws IOException {
        long[] table = LongStream.range(0, 768).map(i -> 80 * i).toArray();
        TiffDirectory result = filtered(page(3, 1, 1, 16, 1000, 60_000, 2000).shorts(COLOR_MAP, table), "--size 3");
        assertThat(result.samples).containsExactly(1000, 2000, 2000);
        assertThat(result.values(COLOR_MAP)).hasSize(768).endsWith(80L * 767);
    }

    @Test
    void theIndicesOfAnImageJPaletteAreMeasurements() throws IOException {
        TiffDirectory result =
                filtered(palette(page(3, 1, 1, 8, 1, 3, 2)).text(DESCRIPTION, "ImageJ=1.54\n"), "--size 3");
        assertThat(result.samples).containsExactly(1, 2, 2);
        assertThat(result.first(PHOTOMETRIC, -1)).isEqualTo(3);
        assertThat(result.values(COLOR_MAP)).hasSize(768);
    }

    /** Colour i is (i, 0, 255 - i). */
    private static TiffDirectory palette(TiffDirectory page) {
        long[] table = LongStream.range(0, 768)
                .map(i -> 257 * (i < 256 ? i : i < 512 ? 0 : 767 - i))
                .toArray();
        return page.shorts(PHOTOMETRIC, 3).shorts(COLOR_MAP, table);
    }

    @Test
    void aPaletteWithAlphaBecomesItsColoursWithAlpha() throws IOException {
        byte[] file = Tiffs.write(palette(page(2, 1, 2, 8, 5, 100, 7, 200)).shorts(EXTRA_SAMPLES, 2));
        long[] colours = {5, 0, 250, 100, 7, 0, 248, 200};
        assertThat(asTiff(file).getFirst().samples).isEqualTo(colours);
        assertThat(Pngs.samples(copy(file, "png"))).isEqualTo(colours);
    }

    @Test
    void aPaletteOfSixteenBitsKeepsThem() throws IOException {
        TiffDirectory page = page(2, 1, 1, 1, 1, 0).shorts(PHOTOMETRIC, 3).shorts(COLOR_MAP, 1, 1000, 2, 2000, 3, 3000);
        assertThat(filtered(page, "--size 1").samples).containsExactly(1000, 2000, 3000, 1, 2, 3);
    }

    @ParameterizedTest
    @CsvSource({"1,255", "2,85", "4,17", "8,1", "16,1"})
    void aTransparentGreyBecomesAlphaAtAnyDepth(int bits, long scale) throws IOException {
        byte[] file = Pngs.write(
                Pngs.header(2, 1, bits, Pngs.GREY), new Chunk("tRNS", Pngs.bytes(0, 1)), Pngs.data(1, bits, 1, 0));
        assertThat(Pngs.samples(copy(file, "png"))).containsExactly(scale, 0, 0, bits == 16 ? 65_535 : 255);
    }

    @Test
    void labKeepsItsSamplesAndRanksChromaWithItsSign() throws IOException {
        TiffDirectory lab = page(3, 1, 3, 8, 200, -2, 5, 100, 1, -5, 150, 3, 0).shorts(PHOTOMETRIC, 8);
        TiffDirectory result = filtered(lab, "--size 1x3 --border wrap");
        assertThat(result.samples).containsExactly(150, 1, 0, 150, 1, 0, 150, 1, 0);
        assertThat(result.first(PHOTOMETRIC, -1)).isEqualTo(8);
        assertThat(filtered(lab, "--size 1").samples).startsWith(200, 254, 5);
        refused(Tiffs.write(lab), "png", "PNG cannot hold the 3 CIELab channel(s)");
    }

    @Test
    void whiteIsZeroKeepsItsSamplesAndItsLook() throws IOException {
        TiffDirectory signed =
                page(2, 1, 1, 16, -32_768, 7).shorts(SAMPLE_FORMAT, 2).shorts(PHOTOMETRIC, 0);
        TiffDirectory result = filtered(signed, "--size 1");
        assertThat(result.samples).containsExactly(0x8000, 7);
        assertThat(result.first(PHOTOMETRIC, -1)).isZero();

        TiffDirectory scan = page(2, 1, 1, 8, 10, 200).shorts(PHOTOMETRIC, 0);
        assertThat(filtered(scan, "--size 3 --rank 0").samples)
                .as("the darkest")
                .containsExactly(200, 200);
        byte[] withAlpha =
                Tiffs.write(page(1, 1, 2, 8, 10, 20).shorts(PHOTOMETRIC, 0).shorts(EXTRA_SAMPLES, 2));
        assertThat(Pngs.samples(copy(withAlpha, "png"))).containsExactly(245, 20);
    }

    @Test
    void inksThatAreCompressedAsJpegAreNotInverted() throws IOException {
        WritableRaster inks = Raster.createInterleavedRaster(DataBuffer.TYPE_BYTE, 8, 8, 4, null);
        int[] flat = IntStream.range(0, 256).map(i -> 32 + 48 * (i % 4)).toArray();
        inks.setPixels(0, 0, 8, 8, flat);
        byte[] strip = encode("jpeg", new IIOImage(inks, null, null), "JPEG");
        TiffDirectory result = filtered(page(8, 8, 4, 8).shorts(PHOTOMETRIC, 5).stored(7, strip), "--size 1");
        assertThat(result.first(PHOTOMETRIC, -1)).isEqualTo(5);
        assertThat(result.samples).isEqualTo(IntStream.of(flat).asLongStream().toArray());
    }

    @ParameterizedTest
    @ValueSource(ints = {6, 7})
    void yCbCrThatIsCompressedAsJpegBecomesRgb(int compression) throws IOException {
        byte[] strip = jpeg(16, 16, BufferedImage.TYPE_3BYTE_BGR, (x, channel) -> 5 * x + 70 * channel);
        TiffDirectory result =
                filtered(page(16, 16, 3, 8).shorts(PHOTOMETRIC, 6).stored(compression, strip), "--size 1");
        assertThat(result.first(PHOTOMETRIC, -1)).isEqualTo(2);
        assertThat(result.samples).isEqualTo(Pngs.samples(strip));
    }

    @Test
    void yCbCrStaysUnlessItIsSubsampledOrTheFormatLacksIt() throws IOException {
        TiffDirectory red = page(1, 1, 3, 8, 76, 85, 255).shorts(PHOTOMETRIC, 6).shorts(530, 1, 1);
        assertThat(filtered(red, "--size 1").samples).containsExactly(76, 85, 255);
        assertThat(Pngs.samples(copy(Tiffs.write(red), "png"))).containsExactly(254, 0, 0);
        TiffDirectory shared =
                page(2, 1, 3, 8).shorts(PHOTOMETRIC, 6).shorts(530, 2, 1).stored(1, Pngs.bytes(76, 77, 85, 255));
        assertThat(filtered(shared, "--size 1").samples).containsExactly(254, 0, 0, 255, 1, 1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"LZW", "PackBits", "ZLib", "CCITT RLE", "CCITT T.4", "CCITT T.6"})
    void everyLosslessCompressionGivesTheSamePicture(String compression) throws IOException {
        boolean fax = compression.startsWith("CCITT");
        BufferedImage image =
                new BufferedImage(37, 21, fax ? BufferedImage.TYPE_BYTE_BINARY : BufferedImage.TYPE_3BYTE_BGR);
        int[] samples =
                new Random(3).ints(37L * 21 * (fax ? 1 : 3), 0, fax ? 2 : 256).toArray();
        image.getRaster().setPixels(0, 0, 37, 21, samples);
        assertThat(Pngs.samples(copy(encode("tiff", new IIOImage(image, null, null), compression), "png")))
                .isEqualTo(IntStream.of(samples).asLongStream().toArray());
    }

    private static byte[] encode(String format, IIOImage image, String compression) throws IOException {
        ImageWriter writer = ImageIO.getImageWritersByFormatName(format).next();
        ImageWriteParam options = writer.getDefaultWriteParam();
        options.setCompressionMode(ImageWriteParam.MODE_EXPLICIT);
        options.setCompressionType(compression);
        options.setCompressionQuality(1);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ImageOutputStream out = new MemoryCacheImageOutputStream(bytes)) {
            writer.setOutput(out);
            writer.write(null, image, options);
        }
        return bytes.toByteArray();
    }

    @Test
    void aPredictorIsUndoneOnWholeBytes() throws IOException {
        TiffDirectory differences = page(2, 2, 2, 8, 10, 20, 1, -1, 30, 40, 2, 2)
                .shorts(COMPRESSION, Tiffs.DEFLATE)
                .shorts(PREDICTOR, 2);
        assertThat(filtered(differences, "--size 1").samples).containsExactly(10, 20, 11, 19, 30, 40, 32, 42);
        refused(
                Tiffs.write(
                        page(1, 1, 1, 12, 5).shorts(COMPRESSION, Tiffs.DEFLATE).shorts(PREDICTOR, 2)),
                "tif",
                "12-bit samples use predictor 2");
    }

    @Test
    void tifffilesBigTiffTilesAndPredictorsGiveTheirSamples() throws IOException {
        long[] ramp = LongStream.range(0, 20 * 18 * 3).map(i -> i * 37 % 1001).toArray();
        assertThat(asTiff(sample("uint16.tif")).getFirst().samples).isEqualTo(ramp);
        assertThat(asTiff(sample("float32.tif")).getFirst().samples)
                .isEqualTo(LongStream.of(ramp)
                        .map(value -> Float.floatToIntBits((float) value))
                        .toArray());
    }

    @Test
    void aTagOf64BitsMakesABigTiffThatReadsBack() throws IOException {
        byte[] plain = Tiffs.write(page(2, 1, 1, 8, 7, 9).shorts(65_000, 1, 2, 3, 4));
        // The last entry becomes one number of 64 bits, in the same eight bytes.
        ByteBuffer.wrap(plain)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putShort(plain.length - 14, (short) 16)
                .putInt(plain.length - 12, 1);
        byte[] big = copy(plain, "tif");
        assertThat(big)
                .startsWith('I', 'I', '+', 0)
                .containsSequence(1, 0, 2, 0, 3, 0, 4, 0)
                .endsWith(7, 9);
        assertThat(copy(big, "tif")).isEqualTo(big);
    }

    @Test
    void aFourthChannelIsAlphaOnlyIfTheFileSaysSo() throws IOException {
        byte[] infrared = Tiffs.write(page(1, 1, 4, 8, 1, 2, 3, 4).shorts(EXTRA_SAMPLES, 0));
        assertThat(asTiff(infrared).getFirst().values(EXTRA_SAMPLES)).containsExactly(0L);
        refused(infrared, "png", "PNG cannot hold the 4 RGB channel(s)");
    }

    @Test
    void premultipliedAlphaStaysSoOrIsDividedOut() throws IOException {
        byte[] file = Tiffs.write(page(1, 1, 4, 8, 51, 10, 0, 51).shorts(EXTRA_SAMPLES, 1));
        TiffDirectory result = asTiff(file).getFirst();
        assertThat(result.samples).containsExactly(51, 10, 0, 51);
        assertThat(result.values(EXTRA_SAMPLES)).containsExactly(1L);
        assertThat(Pngs.samples(copy(file, "png"))).containsExactly(255, 50, 0, 51);
        refused(Tiffs.write(page(1, 1, 2, 8, 9, 0).shorts(EXTRA_SAMPLES, 1)), "png", "exceed their alpha");
    }

    @Test
    void aJpegIsEncodedAgainOnlyIfASampleChanges() throws IOException {
        byte[] file = jpeg(16, 8, BufferedImage.TYPE_3BYTE_BGR, (x, channel) -> x * x + channel);
        assertThat(copy(file, "jpg")).isEqualTo(file);
        assertThat(Pngs.samples(median(file, "jpg", "--size 33 --rank -1"))[0]).isGreaterThan(200);
    }

    @Test
    void whatCannotBeReadIsRefusedWithItsCause() throws IOException {
        refused(Tiffs.write(page(1, 1, 1, 16, 0).shorts(SAMPLE_FORMAT, 3)), "tif", "its 16-bit samples are not");
        refused(Tiffs.write(page(1, 1, 1, 8, 0).shorts(PHOTOMETRIC, 32_803)), "tif", "raw mosaic");
        refused(Tiffs.write(page(1, 1, 1, 8, 0).shorts(COMPRESSION, 50_000)), "tif", "Zstandard data");
        refused(Tiffs.write(page(1, 1, 1, 8, 0).shorts(COMPRESSION, 34_925)), "tif", "LZMA");
        refused(Tiffs.write(page(1, 1, 3, 8, 0, 0, 0).shorts(BITS, 8, 4, 4)), "tif", "differ in depth");
        refused(Pngs.bytes('I', 'I', '+', 0, 8, 0, 0, 0), "tif", "truncated");
        refused("GIF89a".getBytes(ISO_8859_1), "png", "must be PNG, TIFF or JPEG");
    }
}
