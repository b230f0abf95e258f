package io.winnow.tornado.window;

import io.winnow.ColumnType;
import io.winnow.Direction;
import io.winnow.NanPolicy;
import io.winnow.Shape;
import io.winnow.internal.keys.Borders;
import io.winnow.internal.keys.KeyOrder;
import io.winnow.internal.step.Stencil;
import io.winnow.internal.step.Tiling;
import io.winnow.internal.step.WindowSpec;
import io.winnow.tornado.kernel.Slots;
import io.winnow.tornado.launch.Pass;

/** Tells a pass about the pixels, the window and the tiles, in the slots of {@link WindowSlot}. */
record Description(ColumnType type, WindowSpec window) {
    /** Kernels work on keys of 32 or 64 bits. */
    ColumnType keyType() {
        return type.byteSize() == Long.BYTES ? ColumnType.INT64 : ColumnType.INT32;
    }

    /** Everything but the axes. */
    Pass ofWindow(Pass pass) {
        int bits = Byte.SIZE * type.byteSize();
        boolean isNarrow = bits < Integer.SIZE;
        int area = window.stencil().area();
        return pass.set(Slots.ORDER, isNarrow ? KeyOrder.PLAIN : KeyOrder.of(type, Direction.ASCENDING))
                .set(WindowSlots.SIGN, isNarrow && type.isSigned() ? 1 << (bits - 1) : 0)
                .set(WindowSlots.BORDER, Borders.code(window.border()))
                .setWide(WindowSlots.FILL, isNarrow ? window.fill() & ((1 << bits) - 1) : window.fill())
                .set(WindowSlots.AREA, area)
                .set(WindowSlots.NUMERATOR, window.numerator())
                .set(WindowSlots.DENOMINATOR, window.denominator())
                .set(WindowSlots.RANK, window.rank())
                .set(WindowSlots.SKIPS_NAN, window.nan() == NanPolicy.LAST ? 0 : 1)
                .set(WindowSlots.FEWEST_NUMBERS, window.nan() == NanPolicy.PROPAGATE ? area : 1);
    }

    Pass ofTiles(Pass pass, Tiling tiling, Shape shape) {
        ofWindow(pass);
        for (int place = 0; place < Stencil.AXES; place++) {
            int axis = tiling.axisAt(place);
            pass.set(WindowSlots.SIZE + place, Stencil.sidesOf(shape)[axis])
                    .set(WindowSlots.STRIDE + place, Stencil.stridesOf(shape)[axis])
                    .set(WindowSlots.BEFORE + place, window.stencil().before(axis))
                    .set(WindowSlots.OUTPUTS + place, tiling.outputs(axis))
                    .set(WindowSlots.PADDED + place, tiling.padded(axis))
                    .set(WindowSlots.TILES + place, tiling.tilesAlong(axis, shape));
        }
        return pass;
    }

    /** How many threads {@link LongTiles#cutTiles} takes for each tile. */
    static int cutters(Tiling tiling) {
        int rowLength = tiling.padded(tiling.axisAt(2));
        return (int) (tiling.length() / rowLength) * Math.ceilDiv(rowLength, LongTiles.COPIES);
    }
}
