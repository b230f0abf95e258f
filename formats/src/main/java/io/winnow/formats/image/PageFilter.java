package io.winnow.formats.image;

import io.winnow.Column;
import io.winnow.ColumnType;
import io.winnow.Window;
import java.io.IOException;
import java.util.OptionalDouble;

/** Filters a page by what its samples mean: the window lies as the picture is shown, and ranks values and not codes. */
final class PageFilter {
    private final Page page;
    private final Window window;
    private final InPlace filter;
    private final OptionalDouble noData;

    /** Replaces samples by the result of a window. */
    interface InPlace {
        void apply(Column samples, Window window) throws IOException;
    }

    PageFilter(Page page, Window window, InPlace filter, String name) throws IOException {
        this.page = page;
        this.window = window;
        this.filter = filter;
        noData = NoData.of(page, name);
        requireFillFits(name);
    }

    /** The library checks the fill against a column's type, which here may hold more than the samples can. */
    private void requireFillFits(String name) throws IOException {
        double fill = window.fill().orElse(0);
        boolean wider = page.bits() < Byte.SIZE * page.type().byteSize() || noData.isPresent() || hasSignedChroma();
        boolean signed = !page.isUnsigned();
        double limit = Math.scalb(1.0, signed || hasSignedChroma() ? page.bits() - 1 : page.bits());
        boolean fits = fill == Math.rint(fill) && fill >= (signed ? -limit : 0) && fill < limit;
        if (wider && !page.type().isFloating() && !fits) {
            throw new IOException(
                    "the fill value is not one that the %d-bit samples of %s can hold".formatted(page.bits(), name));
        }
    }

    void apply(Column samples) throws IOException {
        Orientation orientation = Orientation.of(page.tags());
        if (orientation.isUpright()) {
            applyUpright(samples);
            return;
        }
        try (Column upright = Column.allocate(samples.type(), orientation.turn(samples.shape()))) {
            orientation.turn(samples, upright);
            applyUpright(upright);
            orientation.inverse().turn(upright, samples);
        }
    }

    /** Takes the samples as they are shown, of this page or of several like it, one below the other. */
    void applyUpright(Column samples) throws IOException {
        if (hasSignedChroma()) {
            applyToLab(samples);
        } else if (page.photometric() == Photometric.WHITE_IS_ZERO
                && page.isUnsigned()
                && page.bits() <= Short.SIZE
                && noData.isEmpty()) {
            // The least rank is the darkest, and a fill of 0 is black, as in any other picture.
            PlainColours.invert(samples, page);
            applyToValues(samples);
            PlainColours.invert(samples, page);
        } else {
            applyToValues(samples);
        }
    }

    /** CIELab's a and b are signed, though its tags call all three channels unsigned. */
    private boolean hasSignedChroma() {
        return page.photometric() == Photometric.CIELAB
                && page.channels() >= 3
                && page.isUnsigned()
                && page.bits() <= Short.SIZE;
    }

    private void applyToLab(Column samples) throws IOException {
        int unused = Long.SIZE - page.bits();
        try (Column values = Column.allocate(ColumnType.INT32, samples.shape())) {
            for (int i = 0; i < samples.length(); i++) {
                int channel = i % page.channels();
                long sample = samples.getLong(i);
                values.setLong(i, channel == 1 || channel == 2 ? (sample << unused) >> unused : sample);
            }
            applyToValues(values);
            for (int i = 0; i < samples.length(); i++) {
                samples.setLong(i, values.getLong(i) & page.maximum());
            }
        }
    }

    private void applyToValues(Column values) throws IOException {
        if (noData.isPresent()) {
            new NoData(noData.getAsDouble(), window, filter).apply(values);
        } else {
            filter.apply(values, window);
        }
    }
}
