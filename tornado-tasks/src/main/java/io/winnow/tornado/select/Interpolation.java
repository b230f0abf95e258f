package io.winnow.tornado.select;

import io.winnow.internal.keys.Conversions;
import io.winnow.internal.keys.KeyOrder;
import io.winnow.internal.keys.QuantileMath;
import io.winnow.tornado.kernel.AnyArray;
import io.winnow.tornado.kernel.Control;
import io.winnow.tornado.kernel.Slots;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;
import uk.ac.manchester.tornado.api.types.arrays.TornadoMemorySegment;

/**
 * Turns sorted values into quantiles, with a thread for each result.
 *
 * <p>Cost: a few divisions for each result, and for {@link #interpolate} two reads.
 */
public final class Interpolation {
    private Interpolation() {}

    public static void placeQuantiles(
            IntArray control, IntArray counts, DoubleArray fractions, IntArray out, int rounding) {
        int length = control.get(Slots.LENGTH);
        for (@Parallel int i = 0; i < length; i++) {
            double denominator = fractions.get(1);
            double position = position(control, counts.get(i), fractions.get(0), denominator, rounding);
            out.set(i, QuantileMath.below(position, control.get(SelectSlots.TIMES) * denominator));
            Control.checkIn(control, i);
        }
    }

    /**
     * Each segment has {@code WANTED} results.
     *
     * @param hasStarts 0 if the values are already the two for each result
     * @param width that of the values, whose {@code ORDER} tells the rest of their type
     */
    public static void interpolate(
            IntArray control,
            IntArray counts,
            DoubleArray fractions,
            IntArray starts,
            TornadoMemorySegment values,
            TornadoMemorySegment out,
            int rounding,
            int hasStarts,
            int width) {
        int length = control.get(Slots.LENGTH);
        int wanted = Math.max(control.get(SelectSlots.WANTED), 1);
        int order = control.get(Slots.ORDER);
        int zero = Control.opaqueZero(control);
        for (@Parallel int i = 0; i < length; i++) {
            int segment = hasStarts != 0 ? i / wanted : i;
            int column = i - segment * wanted;
            int count = counts.get(segment);
            double denominator = fractions.get(2 * column + 1);
            double unit = control.get(SelectSlots.TIMES) * denominator;
            double position = position(control, count, fractions.get(2 * column), denominator, rounding);
            double share = QuantileMath.share(position, unit);
            int low = 2 * i;
            if (hasStarts != 0) {
                low = starts.get(segment) + QuantileMath.below(position, unit);
            }
            int high = share > 0 ? low + 1 : low;
            double result = zero;
            if (count > 0) {
                result = QuantileMath.between(
                        valueAt(values, low, width, order), valueAt(values, high, width, order), share, zero);
            }
            AnyArray.setCanonical(out, Double.BYTES, i, result, zero);
            Control.checkIn(control, i);
        }
    }

    /** As {@link io.winnow.internal.step.QuantilePosition#among} has it before it divides. No values are taken as one. */
    private static double position(IntArray control, int count, double numerator, double denominator, int rounding) {
        int times = control.get(SelectSlots.TIMES);
        int some = Math.max(count, 1);
        double product = QuantileMath.product(
                some, times, control.get(SelectSlots.MORE), numerator, Control.opaqueZero(control));
        double rounded = QuantileMath.round(rounding, product, denominator);
        return QuantileMath.clamp(rounded - control.get(SelectSlots.LESS) * denominator, some, times * denominator);
    }

    private static double valueAt(TornadoMemorySegment values, int index, int width, int order) {
        long mask = order == KeyOrder.UNSIGNED ? 0xFFFF_FFFFL : -1;
        long bits =
                width == Long.BYTES ? AnyArray.getLong(values, index) : AnyArray.getInt(values, width, index) & mask;
        double real = AnyArray.getDouble(values, width, index);
        double integer = Conversions.toDouble(bits, order);
        return order == KeyOrder.FLOATING ? real : integer;
    }
}
