package io.winnow.tornado;

import io.winnow.ColumnType;
import io.winnow.NanPolicy;
import io.winnow.Shape;
import io.winnow.spi.Borders;
import io.winnow.spi.Elements;
import io.winnow.spi.Executable.Stage;
import io.winnow.spi.Filter;
import io.winnow.spi.Network;
import io.winnow.spi.Sizes;
import io.winnow.spi.Step;
import io.winnow.tornado.kernels.Control;
import io.winnow.tornado.kernels.LongWindows;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/** Makes the pass of a rank filter with any window. */
final class RankLowering {
    private final Step.Rank step;
    private final Filter filter;
    private final boolean network;
    private final Pass pass;

    RankLowering(Workshop shop, Step.Rank step) {
        this.step = step;
        filter = step.filter();
        network = filter.area() <= Network.REGISTERS && filter.nan() == NanPolicy.LAST;
        long paddedCapacity = paddedLength(step.image().capacity());

        KeyKernels kernels = KeyKernels.ofWidth(step.image().width());
        TornadoNativeArray out = shop.of(step.out());
        TornadoNativeArray padded = shop.scratch(
                (int) Math.min(paddedCapacity, Integer.MAX_VALUE), step.image().width());
        pass = shop.pass(
                kernels.padImage().on(shop.of(step.image()), padded),
                network
                        ? kernels.selectByNetwork().on(padded, out, filter.area(), filter.columns(), filter.rank())
                        : kernels.selectByBits().on(padded, out));
    }

    Stage stage() {
        return new Stage(network ? "pruned network in registers" : "selection bit by bit", this::run);
    }

    private long paddedLength(Shape shape) {
        return shape.length() == 0
                ? 0
                : (shape.rows() + filter.rows() - 1L) * (shape.columns() + filter.columns() - 1L) * shape.channels();
    }

    private void run(Sizes sizes) {
        Shape shape = sizes.of(step.image());
        int padded = (int) paddedLength(shape);
        ColumnType origin = step.origin();
        int bits = Elements.valueBits(origin);
        boolean signedKeys = origin.isSigned() || origin.byteSize() >= Integer.BYTES;
        describe(pass, step, shape)
                .set(Control.COUNT, padded)
                .set(LongWindows.WINDOW_ROWS, filter.rows())
                .set(LongWindows.WINDOW_COLUMNS, filter.columns())
                .set(LongWindows.NUMERATOR, filter.numerator())
                .set(LongWindows.DENOMINATOR, filter.denominator())
                .set(LongWindows.SKIPS_NAN, filter.nan() == NanPolicy.LAST ? 0 : 1)
                .set(LongWindows.FEWEST_NUMBERS, filter.nan() == NanPolicy.PROPAGATE ? filter.area() : 1)
                .set(LongWindows.BITS, bits)
                .setWide(LongWindows.LEAST_KEY, signedKeys ? -1L << (bits - 1) : 0)
                .run(padded, shape.length());
    }

    /** Tells a pass about the image and its borders. */
    static Pass describe(Pass pass, Step.Rank step, Shape shape) {
        return pass.set(Control.LENGTH, shape.length())
                .set(Control.ORDER, step.order())
                .set(LongWindows.ROWS, shape.rows())
                .set(LongWindows.COLUMNS, shape.columns())
                .set(LongWindows.CHANNELS, shape.channels())
                .set(LongWindows.BORDER, Borders.code(step.filter().border()))
                .setWide(LongWindows.FILL, step.filter().fill());
    }
}
