package io.winnow.awt;

import io.winnow.Backend;
import io.winnow.Column;
import io.winnow.ColumnType;
import io.winnow.Shape;
import io.winnow.Winnow;
import java.awt.Transparency;
import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.ComponentColorModel;
import java.awt.image.DataBuffer;
import java.awt.image.IndexColorModel;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Copies between a {@link BufferedImage} and a column of rows x columns x channels. The channels are grey, or red, green and blue, and then alpha if there is any.
 *
 * {@snippet :
 * BufferedImage clean = Images.toImage(Winnow.rankFilter(Images.toColumn(photo), Window.median(3, 3)));
 * }
 */
public final class Images {
    private Images() {}

    /**
     * Grey and RGB samples keep their values, as {@code UINT8}, {@code UINT16}, {@code INT16} or {@code FLOAT32}. Any other image, such as one with a palette or with
     * premultiplied alpha, gives its sRGB colours as {@code UINT8}.
     */
    public static Column toColumn(BufferedImage image) {
        ColorModel model = image.getColorModel();
        int width = image.getWidth();
        int height = image.getHeight();
        if (!hasPlainSamples(model)) {
            return colours(image, new Shape(height, width, model.hasAlpha() ? 4 : 3));
        }
        Shape shape = new Shape(height, width, model.getNumComponents());
        if (model.getTransferType() == DataBuffer.TYPE_FLOAT) {
            return Column.of(image.getRaster().getPixels(0, 0, width, height, new float[shape.length()]))
                    .reshape(shape);
        }
        ColumnType type = model.getComponentSize(0) == Byte.SIZE
                ? ColumnType.UINT8
                : model.getTransferType() == DataBuffer.TYPE_SHORT ? ColumnType.INT16 : ColumnType.UINT16;
        return narrowed(image.getRaster().getPixels(0, 0, width, height, new int[shape.length()]), type, shape);
    }

    private static boolean hasPlainSamples(ColorModel model) {
        int space = model.getColorSpace().getType();
        Set<Integer> sizes = IntStream.of(model.getComponentSize()).boxed().collect(Collectors.toSet());
        return !(model instanceof IndexColorModel)
                && !model.isAlphaPremultiplied()
                && (space == ColorSpace.TYPE_GRAY || space == ColorSpace.TYPE_RGB)
                && (model.getTransferType() == DataBuffer.TYPE_FLOAT
                        || sizes.equals(Set.of(Byte.SIZE))
                        || sizes.equals(Set.of(Short.SIZE)));
    }

    private static Column colours(BufferedImage image, Shape shape) {
        BufferedImage plain = new BufferedImage(
                shape.columns(),
                shape.rows(),
                shape.channels() == 4 ? BufferedImage.TYPE_INT_ARGB : BufferedImage.TYPE_INT_RGB);
        plain.setRGB(
                0,
                0,
                shape.columns(),
                shape.rows(),
                image.getRGB(0, 0, shape.columns(), shape.rows(), null, 0, shape.columns()),
                0,
                shape.columns());
        return toColumn(plain);
    }

    private static Column narrowed(int[] samples, ColumnType type, Shape shape) {
        return Winnow.compute(Column.of(samples).reshape(shape), wide -> wide.cast(type), Backend.CPU);
    }

    /** An image of 1 to 4 channels of {@code UINT8}, {@code UINT16}, {@code INT16} or {@code FLOAT32}. Floats are shown from 0 to 1. */
    public static BufferedImage toImage(Column pixels) {
        Shape shape = pixels.shape();
        if (shape.length() == 0 || shape.channels() > 4) {
            throw new IllegalArgumentException(
                    "an image needs at least one pixel and at most 4 channels, but the column's shape is " + shape);
        }
        return switch (pixels.type()) {
            case UINT8 -> image(shape, DataBuffer.TYPE_BYTE, pixels.toByteArray());
            case UINT16 -> image(shape, DataBuffer.TYPE_USHORT, pixels.toShortArray());
            case INT16 -> image(shape, DataBuffer.TYPE_SHORT, pixels.toShortArray());
            case FLOAT32 -> image(shape, DataBuffer.TYPE_FLOAT, pixels.toFloatArray());
            case BOOLEAN, INT8, INT32, UINT32, INT64, UINT64, FLOAT64 ->
                throw new IllegalArgumentException(
                        "an image holds UINT8, UINT16, INT16 or FLOAT32, but the column is %s: cast it first"
                                .formatted(pixels.type()));
        };
    }

    private static BufferedImage image(Shape shape, int transferType, Object samples) {
        boolean hasAlpha = shape.channels() % 2 == 0;
        ColorSpace space = ColorSpace.getInstance(shape.channels() < 3 ? ColorSpace.CS_GRAY : ColorSpace.CS_sRGB);
        ColorModel model = new ComponentColorModel(
                space, hasAlpha, false, hasAlpha ? Transparency.TRANSLUCENT : Transparency.OPAQUE, transferType);
        BufferedImage image = new BufferedImage(
                model, model.createCompatibleWritableRaster(shape.columns(), shape.rows()), false, null);
        image.getRaster().setDataElements(0, 0, shape.columns(), shape.rows(), samples);
        return image;
    }
}
