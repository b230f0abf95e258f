package io.winnow.cli;

import io.winnow.Border;
import io.winnow.ColumnType;
import io.winnow.Footprint;
import io.winnow.NanPolicy;
import io.winnow.Window;
import io.winnow.formats.file.InputFile;
import io.winnow.formats.npy.Npy;
import io.winnow.formats.table.WrongCall;
import java.io.IOException;
import java.math.BigInteger;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags that describe a window: its footprint, which value it keeps, and what lies beyond the edges. */
final class WindowOptions {
    @Mixin
    @SuppressWarnings("NullAway.Init") // picocli sets it.
    private FootprintOptions footprint;

    @Option(
            names = "--rank",
            paramLabel = "R",
            description = "Take this sorted position: 0 is the least, -1 the greatest.")
    private @Nullable Integer rank;

    @Option(names = "--percentile", paramLabel = "P", description = "Take this percentile, from 0 to 100.")
    private @Nullable Double percentile;

    @Option(
            names = "--border",
            paramLabel = "BORDER",
            description = "reflect (the default), mirror, nearest, wrap or constant.")
    private @Nullable Border border;

    @Option(
            names = "--fill",
            paramLabel = "V",
            description = "The value beyond a constant border, which this implies. The default is 0.")
    private @Nullable String fill;

    @Option(names = "--nan", paramLabel = "POLICY", description = "last (the default), ignore or propagate.")
    private NanPolicy nan = NanPolicy.LAST;

    /** Refuses flags that contradict each other, and reads the file that they name. */
    void prepare() throws IOException {
        if (rank != null && percentile != null) {
            throw new WrongCall("give --rank or --percentile, not both");
        } else if (fill != null && border != null && border != Border.CONSTANT) {
            throw new WrongCall("--fill needs --border constant, not " + Words.of(border));
        }
        footprint.prepare();
    }

    Window forImage(ColumnType type) {
        return window(footprint.forImage(), type);
    }

    /** Gives the array's column the shape that the window expects. */
    Window forArray(Npy array, InputFile file) {
        return window(footprint.forArray(array, file), array.column().type());
    }

    private Window window(Footprint shape, ColumnType type) {
        Window ranked = rank != null
                ? Window.rank(shape, rank)
                : percentile != null ? Window.percentile(shape, percentile) : Window.median(shape);
        Window window = ranked.withNan(nan).withBorder(Objects.requireNonNullElse(border, Border.REFLECT));
        return fill == null ? window : withFill(window, type, fill.strip());
    }

    /** An integer is read as one, since a double cannot hold every 64-bit value. */
    private Window withFill(Window window, ColumnType type, String value) {
        if (value.matches("[+-]?\\d+") && !type.isFloating()) {
            BigInteger exact = new BigInteger(value);
            if (type == ColumnType.UINT64
                    ? exact.signum() < 0 || exact.bitLength() > Long.SIZE
                    : exact.bitLength() >= Long.SIZE) {
                throw new WrongCall("the fill value is " + value + ", which " + type + " cannot hold");
            }
            return window.withFill(exact.longValue());
        }
        return window.withFill(fillAsDouble());
    }

    private double fillAsDouble() {
        String value = Objects.requireNonNullElse(fill, "0").toLowerCase(Locale.ROOT);
        try {
            return Double.parseDouble(value.replace("nan", "NaN").replaceFirst("inf(inity)?", "Infinity"));
        } catch (NumberFormatException e) {
            throw new WrongCall("--fill is '" + fill + "', but must be a number");
        }
    }
}
