package io.winnow.cli;

import io.winnow.Backend;
import io.winnow.Border;
import io.winnow.Column;
import io.winnow.ColumnType;
import io.winnow.Flow;
import io.winnow.NanPolicy;
import io.winnow.Node;
import io.winnow.Window;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "median",
        description =
                "Replaces each pixel with the median, or another rank, of the window round it, as scipy.ndimage does.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class MedianCommand extends Subcommand {
    private static final Pattern SIZE = Pattern.compile("(?:(\\d{1,9})[xX])?(\\d{1,9})");

    @Parameters(index = "0", paramLabel = "IN", description = "A PNG, TIFF or JPEG image, or a 1-D or 2-D .npy array.")
    private Path in;

    @Parameters(
            index = "1",
            paramLabel = "OUT",
            description = "Where to write the result. An image's format follows its ending. It may be IN.")
    private Path out;

    @Option(names = "--size", required = true, paramLabel = "SIZE", description = "The window: N, or ROWSxCOLUMNS.")
    private String size;

    @Option(
            names = "--rank",
            paramLabel = "R",
            description = "Take this sorted position: 0 is the least, -1 the greatest.")
    private @Nullable Integer rank;

    @Option(names = "--percentile", paramLabel = "P", description = "Take this percentile, from 0 to 100.")
    private @Nullable Double percentile;

    @Option(
            names = "--border",
            paramLabel = "NAME",
            description = "reflect (the default), mirror, nearest, wrap or constant.")
    private @Nullable Border border;

    @Option(
            names = "--fill",
            paramLabel = "V",
            description = "The value beyond a constant border, which this implies. The default is 0.")
    private @Nullable String fill;

    @Option(names = "--nan", paramLabel = "POLICY", description = "last (the default), ignore or propagate.")
    private NanPolicy nan = NanPolicy.LAST;

    @Override
    void run(Backend backend) throws IOException {
        if (rank != null && percentile != null) {
            throw wrongCall("give --rank or --percentile, not both");
        } else if (fill != null && border != null && border != Border.CONSTANT) {
            throw wrongCall("--fill needs --border constant, not " + Words.of(border));
        }
        Matcher sides = SIZE.matcher(size.strip());
        if (!sides.matches()) {
            throw wrongCall("--size is '" + size + "', but must be N or ROWSxCOLUMNS, such as 5 or 4x7");
        }
        OutputFile file = new OutputFile(out);
        if (Npy.is(in)) {
            filterArray(sides, backend, file);
        } else {
            filterImage(sides, backend, file);
        }
    }

    private void filterArray(Matcher sides, Backend backend, OutputFile file) throws IOException {
        requireNoImageName(out);
        try (Npy array = Npy.read(in)) {
            NpyHeader header = array.header();
            filter(
                    array.column(),
                    sides,
                    header.isMatrix(),
                    backend,
                    result -> file.write(stream -> array.writeAlike(result, header.dimensions(), stream)));
        }
    }

    private void filterImage(Matcher sides, Backend backend, OutputFile file) throws IOException {
        BufferedImage image = ImageFile.read(in);
        ImageFormat format = fromArguments(() -> ImageFormat.of(out));
        format.requireHolds(image);
        try (Column pixels = Pixels.read(image)) {
            filter(pixels, sides, true, backend, result -> {
                Pixels.write(result, image);
                file.write(stream -> format.write(image, stream));
            });
        }
    }

    private void filter(Column pixels, Matcher sides, boolean twoDimensional, Backend backend, OutputUser use)
            throws IOException {
        int columns = Integer.parseInt(sides.group(2));
        int rows = sides.group(1) != null ? Integer.parseInt(sides.group(1)) : twoDimensional ? columns : 1;
        if (!twoDimensional && rows != 1) {
            throw wrongCall("--size is " + size + ", but " + in + " is 1-D, so it must be one number");
        }
        Flow flow = new Flow();
        Node image = flow.input(in.toString(), pixels);
        runOnce(flow, fromArguments(() -> image.rankFilter(window(rows, columns, pixels.type()))), backend, use);
    }

    private Window window(int rows, int columns, ColumnType type) {
        Window ranked = rank != null
                ? Window.rank(rows, columns, rank)
                : percentile != null ? Window.percentile(rows, columns, percentile) : Window.median(rows, columns);
        Window window = ranked.withNan(nan).withBorder(Objects.requireNonNullElse(border, Border.REFLECT));
        return fill == null ? window : withFill(window, type, fill.strip().toLowerCase(Locale.ROOT));
    }

    /** An integer is read as one, since a double cannot hold every 64-bit value. */
    private Window withFill(Window window, ColumnType type, String value) {
        if (value.matches("[+-]?\\d+") && !type.isFloating()) {
            BigInteger exact = new BigInteger(value);
            if (type == ColumnType.UINT64
                    ? exact.signum() < 0 || exact.bitLength() > Long.SIZE
                    : exact.bitLength() >= Long.SIZE) {
                throw wrongCall("the fill value is " + value + ", which " + type + " cannot hold");
            }
            return window.withFill(exact.longValue());
        }
        try {
            return window.withFill(
                    Double.parseDouble(value.replace("nan", "NaN").replaceFirst("inf(inity)?", "Infinity")));
        } catch (NumberFormatException e) {
            throw wrongCall("--fill is '" + fill + "', but must be a number");
        }
    }
}
