package io.winnow.formats.image;

import io.winnow.Column;
import io.winnow.ColumnType;
import io.winnow.NanPolicy;
import io.winnow.Window;
import io.winnow.formats.image.tiff.Tag;
import java.io.IOException;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.function.DoublePredicate;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;

/**
 * Filters a map whose tag names a value that stands for "no data". Such samples stay where they are, and are left out of
 * every window: they go through the filter as NaN in a copy of floats, with the policy of ignoring NaN.
 */
record NoData(double value, Window window, PageFilter.InPlace filter) {
    /** From here on a double cannot tell one integer from the next. */
    private static final double INEXACT = 0x1p53;

    static OptionalDouble of(Page page, String name) throws IOException {
        String text = page.tags().text(Tag.GDAL_NO_DATA).toLowerCase(Locale.ROOT);
        if (text.isEmpty()) {
            return OptionalDouble.empty();
        }
        try {
            double value = Double.parseDouble(
                    text.replace(',', '.').replace("nan", "NaN").replaceFirst("inf(inity)?", "Infinity"));
            return OptionalDouble.of(page.type() == ColumnType.FLOAT32 ? asFloat(value) : value);
        } catch (NumberFormatException e) {
            throw new IOException(name + " is damaged: its \"no data\" value is not a number", e);
        }
    }

    /** The usual value is the least float, which programs write with too few digits to give it back. */
    private static float asFloat(double value) {
        return Math.abs(Math.abs(value) / Float.MAX_VALUE - 1) < 1e-5
                ? Math.copySign(Float.MAX_VALUE, (float) value)
                : (float) value;
    }

    void apply(Column samples) throws IOException {
        ColumnType type = samples.type();
        if (!type.isFloating()
                && type.byteSize() == Long.BYTES
                && any(samples, sample -> !isNoData(sample) && Math.abs(sample) >= INEXACT)) {
            throw new IOException(
                    "\"no data\" cannot be left out from among integers of over 53 bits: save them as floats");
        }
        boolean ranksNan =
                window.nan() != NanPolicy.IGNORE && any(samples, sample -> Double.isNaN(sample) && !isNoData(sample));
        Window ignoring = withBorderLeftOut().withNan(NanPolicy.IGNORE);
        // A NaN that is data cannot be NaN in the copy, so it stands last as infinity, and a second run finds where it
        // won.
        double nan = ranksNan ? Double.POSITIVE_INFINITY : Double.NaN;
        try (Column result = filtered(samples, ignoring, sample -> Double.isNaN(sample) ? nan : sample);
                Column nans = ranksNan ? whereNanWins(samples) : null) {
            for (int i = 0; i < samples.length(); i++) {
                if (isNoData(samples.getDouble(i))) {
                    continue;
                }
                if (!type.isFloating()) {
                    samples.setLong(i, (long) result.getDouble(i));
                } else {
                    samples.setDouble(i, nans != null && !(nans.getDouble(i) <= 0) ? Double.NaN : result.getDouble(i));
                }
            }
        }
    }

    /** A border that is filled with the "no data" value is left out too. */
    private Window withBorderLeftOut() {
        return hasFillOfNoData() ? window.withFill(Double.NaN) : window;
    }

    private boolean hasFillOfNoData() {
        return window.fill().stream().anyMatch(fill -> isNoData(fill) || isNoData((float) fill));
    }

    /** Gives 0 where the result is a number, and 1 or NaN where it is NaN. */
    private Column whereNanWins(Column samples) throws IOException {
        Window ofZeros = window.fill().isPresent() ? window.withFill(0.0) : window;
        if (window.nan() == NanPolicy.LAST) {
            return filtered(
                    samples,
                    (hasFillOfNoData() ? withBorderLeftOut() : ofZeros).withNan(NanPolicy.IGNORE),
                    sample -> Double.isNaN(sample) ? 1 : 0);
        }
        return Page.filled(Column.allocate(ColumnType.FLOAT32, samples.shape()), nans -> {
            for (int i = 0; i < samples.length(); i++) {
                nans.setDouble(i, Double.isNaN(samples.getDouble(i)) ? Double.NaN : 0);
            }
            filter.apply(nans, ofZeros);
        });
    }

    /** Filters a copy in which "no data" is NaN, and every other sample is mapped. */
    private Column filtered(Column samples, Window ofCopy, DoubleUnaryOperator map) throws IOException {
        boolean narrow = samples.type() == ColumnType.FLOAT32 || samples.type().byteSize() <= Short.BYTES;
        return Page.filled(Column.allocate(narrow ? ColumnType.FLOAT32 : ColumnType.FLOAT64, samples.shape()), copy -> {
            for (int i = 0; i < samples.length(); i++) {
                double sample = samples.getDouble(i);
                copy.setDouble(i, isNoData(sample) ? Double.NaN : map.applyAsDouble(sample));
            }
            filter.apply(copy, ofCopy);
        });
    }

    private boolean isNoData(double sample) {
        return sample == value || (Double.isNaN(sample) && Double.isNaN(value));
    }

    private static boolean any(Column samples, DoublePredicate test) {
        return IntStream.range(0, samples.length()).anyMatch(i -> test.test(samples.getDouble(i)));
    }
}
