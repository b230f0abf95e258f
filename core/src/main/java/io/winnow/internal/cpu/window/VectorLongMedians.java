package io.winnow.internal.cpu.window;

import static io.winnow.internal.cpu.window.LongWires.LANES;

import io.winnow.internal.keys.Twins;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * The medians of the two commonest windows, in vector registers. Their networks are so short that storing every wire would
 * take most of the time. Both sort the window's rows and then its columns, which leaves the median on or beside the
 * diagonal from the top right (Kolte, Smith and Su, 1999).
 *
 * <p>All places are in one array, and widths are rounded up to whole vectors. No helper takes a vector, since the JIT
 * would allocate each one that crosses a call which it did not inline.
 */
@Twins({byte.class, short.class, int.class})
final class VectorLongMedians {
    /** What {@link #fives} needs: a square, and five for each padded row. */
    static final int WIRES = 25 + 5 * (NetworkPlan.TALLEST + 4);

    private static final VectorSpecies<Long> SPECIES = LongVector.SPECIES_PREFERRED;

    private VectorLongMedians() {}

    /** The 3x3 medians of padded rows whose pixels are {@code stride} apart, to rows that are {@code pitch} apart. */
    static void threes(long[] memory, int[] rows, int stride, int out, int pitch, int width) {
        for (int r = 0; r + 3 < rows.length; r += 2) {
            twoRowsOfThrees(
                    memory, rows[r], rows[r + 1], rows[r + 2], rows[r + 3], stride, out + r * pitch, pitch, width);
        }
    }

    private static void twoRowsOfThrees(
            long[] memory, int top, int upper, int lower, int bottom, int stride, int out, int pitch, int width) {
        for (int x = 0; x < width; x += SPECIES.length()) {
            LongVector a = LongVector.fromArray(SPECIES, memory, upper + x);
            LongVector b = LongVector.fromArray(SPECIES, memory, upper + stride + x);
            LongVector c = LongVector.fromArray(SPECIES, memory, upper + 2 * stride + x);
            LongVector d = LongVector.fromArray(SPECIES, memory, lower + x);
            LongVector e = LongVector.fromArray(SPECIES, memory, lower + stride + x);
            LongVector f = LongVector.fromArray(SPECIES, memory, lower + 2 * stride + x);
            LongVector upperMiddle = a.min(b).max(a.max(b).min(c));
            LongVector lowerMiddle = d.min(e).max(d.max(e).min(f));
            LongVector sharedLow = a.min(b).min(c).max(d.min(e).min(f));
            LongVector sharedHigh = a.max(b).max(c).min(d.max(e).max(f));
            LongVector lesser = upperMiddle.min(lowerMiddle);
            LongVector greater = upperMiddle.max(lowerMiddle);

            a = LongVector.fromArray(SPECIES, memory, top + x);
            b = LongVector.fromArray(SPECIES, memory, top + stride + x);
            c = LongVector.fromArray(SPECIES, memory, top + 2 * stride + x);
            LongVector low = a.min(b).min(c).max(sharedLow);
            LongVector middle = lesser.max(greater.min(a.min(b).max(a.max(b).min(c))));
            LongVector high = a.max(b).max(c).min(sharedHigh);
            low.min(middle).max(low.max(middle).min(high)).intoArray(memory, out + x);

            d = LongVector.fromArray(SPECIES, memory, bottom + x);
            e = LongVector.fromArray(SPECIES, memory, bottom + stride + x);
            f = LongVector.fromArray(SPECIES, memory, bottom + 2 * stride + x);
            low = d.min(e).min(f).max(sharedLow);
            middle = lesser.max(greater.min(d.min(e).max(d.max(e).min(f))));
            high = d.max(e).max(f).min(sharedHigh);
            low.min(middle).max(low.max(middle).min(high)).intoArray(memory, out + pitch + x);
        }
    }

    /** As {@link #threes}, for 5x5, with room for its wires at {@code wires}. */
    static void fives(long[] memory, int[] rows, int stride, int out, int pitch, int width, int wires) {
        int sortedRows = wires + 25 * LANES;
        int row = 5 * LANES;
        for (int x = 0; x < width; x += LANES) {
            for (int r = 0; r < rows.length; r++) {
                sortFive(memory, rows[r] + x, stride, sortedRows + r * row);
            }
            for (int r = 0; r + 4 < rows.length; r++) {
                for (int column = 0; column < 5; column++) {
                    sortFive(memory, sortedRows + r * row + column * LANES, row, wires + column * row);
                }
                fromDiagonals(memory, wires, out + r * pitch + x);
            }
        }
    }

    /** Sorts five wires that are {@code stride} apart, into five that follow each other. */
    private static void sortFive(long[] memory, int from, int stride, int to) {
        for (int x = 0; x < LANES; x += SPECIES.length()) {
            LongVector a = LongVector.fromArray(SPECIES, memory, from + x);
            LongVector b = LongVector.fromArray(SPECIES, memory, from + stride + x);
            LongVector c = LongVector.fromArray(SPECIES, memory, from + 2 * stride + x);
            LongVector d = LongVector.fromArray(SPECIES, memory, from + 3 * stride + x);
            LongVector e = LongVector.fromArray(SPECIES, memory, from + 4 * stride + x);
            // Two pairs give the least and the greatest of four, and e then finds its place from the middle outwards.
            LongVector least = a.min(b).min(c.min(d));
            LongVector greatest = a.max(b).max(c.max(d));
            LongVector p = a.min(b).max(c.min(d));
            LongVector q = a.max(b).min(c.max(d));
            LongVector within = e.max(least).min(greatest);
            e.min(least).intoArray(memory, to + x);
            p.min(q).min(within).intoArray(memory, to + LANES + x);
            p.min(q).max(within).min(p.max(q)).intoArray(memory, to + 2 * LANES + x);
            p.max(q).max(within).intoArray(memory, to + 3 * LANES + x);
            e.max(greatest).intoArray(memory, to + 4 * LANES + x);
        }
    }

    /** The middle one of the greatest before the diagonal, the diagonal's median, and the least after it. */
    private static void fromDiagonals(long[] memory, int square, int to) {
        int step = 4 * LANES;
        for (int x = 0; x < LANES; x += SPECIES.length()) {
            int before = square + 3 * LANES + x;
            int on = before + LANES;
            int after = on + 5 * LANES;
            LongVector low = LongVector.fromArray(SPECIES, memory, before);
            LongVector high = LongVector.fromArray(SPECIES, memory, after);
            for (int k = 1; k < 4; k++) {
                low = low.max(LongVector.fromArray(SPECIES, memory, before + k * step));
                high = high.min(LongVector.fromArray(SPECIES, memory, after + k * step));
            }
            LongVector a = LongVector.fromArray(SPECIES, memory, on);
            LongVector b = LongVector.fromArray(SPECIES, memory, on + step);
            LongVector c = LongVector.fromArray(SPECIES, memory, on + 2 * step);
            LongVector d = LongVector.fromArray(SPECIES, memory, on + 3 * step);
            LongVector e = LongVector.fromArray(SPECIES, memory, on + 4 * step);
            LongVector p = a.min(b).max(c.min(d));
            LongVector q = a.max(b).min(c.max(d));
            LongVector middle = p.min(q).max(e).min(p.max(q));
            low.min(middle).max(low.max(middle).min(high)).intoArray(memory, to + x);
        }
    }
}
