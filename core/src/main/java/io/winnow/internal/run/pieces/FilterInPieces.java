package io.winnow.internal.run.pieces;

import io.winnow.ColumnType;
import io.winnow.Shape;
import io.winnow.internal.keys.Borders;
import io.winnow.internal.memory.Elements;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.CompiledStep;
import io.winnow.internal.step.Program;
import io.winnow.internal.step.Stencil;
import io.winnow.internal.step.Step;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Comparator;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * Filters an image or a volume tile by tile. Each tile goes to the device with the margin that its windows reach into, taken from its
 * neighbours or the border, and the results for that margin are dropped.
 */
final class FilterInPieces {
    private final PiecewiseExecutable host;
    private final Step.WindowFilter step;
    private final Stencil stencil;
    private final MemorySegment image;
    private final MemorySegment out;
    private final int border;

    /** Stretches of this axis are copied in one go. Channels that the window does not cross stay together, so then it is that of the columns. */
    private final int lineAxis;

    private final int[] outputs;
    private final Piece piece;

    FilterInPieces(PiecewiseExecutable host, Step.WindowFilter step) {
        this.host = host;
        this.step = step;
        stencil = step.window().stencil();
        image = host.of(step.image());
        out = host.of(step.out());
        border = Borders.code(step.window().border());
        Shape capacity = step.image().capacity();
        lineAxis = stencil.extent(2) == 1 && capacity.channels() <= Piece.LEAST ? 1 : 2;
        int most = Math.clamp(capacity.length(), 1, Piece.MOST);
        outputs = outputs(
                host.share().largest(Math.min(Piece.LEAST, most), most, elements -> program(outputs(elements))));
        piece = host.compile(program(outputs));
    }

    /** The sides of a tile of about so many elements. They are equal where the image allows, for the least margin. */
    private int[] outputs(int elements) {
        int[] whole = Stencil.sidesOf(step.image().capacity());
        int[] sides = whole.clone();
        double rest = (double) elements / (lineAxis == 1 ? whole[2] : 1);
        int axesLeft = lineAxis + 1;
        for (int axis : IntStream.rangeClosed(0, lineAxis)
                .boxed()
                .sorted(Comparator.comparingInt(axis -> whole[axis]))
                .toList()) {
            sides[axis] = Math.clamp((long) Math.pow(rest, 1.0 / axesLeft--), 1, Math.max(1, whole[axis]));
            rest /= sides[axis];
        }
        return sides;
    }

    private Shape withMargin(int[] sides) {
        return new Shape(
                sides[0] + stencil.extent(0) - 1, sides[1] + stencil.extent(1) - 1, sides[2] + stencil.extent(2) - 1);
    }

    private Program program(int[] sides) {
        ColumnType type = step.image().type();
        return Piece.programOf(
                new Step.WindowFilter(
                        new Buffer(0, step.image().name(), type, withMargin(sides)),
                        step.window(),
                        new Buffer(
                                1,
                                step.runs().name(),
                                ColumnType.INT32,
                                step.runs().capacity()),
                        new Buffer(2, "piece", type, withMargin(sides))),
                host.workers().tuning());
    }

    CompiledStep compile() {
        Shape tile = new Shape(outputs[0], outputs[1], outputs[2]);
        return new CompiledStep("in pieces of %s: %s".formatted(tile, piece.method()), sizes -> {
            Shape shape = sizes.of(step.image());
            Elements.copy(host.of(step.runs()), 0, piece.input(1), 0, sizes.length(step.runs()), Integer.BYTES);
            for (int row = 0; row < shape.rows(); row += tile.rows()) {
                for (int column = 0; column < shape.columns(); column += tile.columns()) {
                    for (int channel = 0; channel < shape.channels(); channel += tile.channels()) {
                        host.workers().monitor().check();
                        new Tile(shape, new int[] {row, column, channel}).filter();
                    }
                }
            }
        });
    }

    /** The part of one run's image whose outputs start at some place. */
    private final class Tile {
        private final int[] sides;
        private final int[] strides;
        private final int[] start;
        private final int[] counts = new int[Stencil.AXES];
        private final Shape padded;
        private final int[] pitches;

        Tile(Shape shape, int[] start) {
            this.start = start;
            sides = Stencil.sidesOf(shape);
            strides = Stencil.stridesOf(shape);
            Arrays.setAll(counts, axis -> Math.min(outputs[axis], sides[axis] - start[axis]));
            // A piece has the same number of channels in every run, so the last tile of that axis is not cut short.
            padded = withMargin(new int[] {counts[0], counts[1], outputs[2]});
            pitches = Stencil.stridesOf(padded);
        }

        void filter() {
            forLines(Stencil.sidesOf(padded), this::loadLine);
            MemorySegment results = piece.run(padded, step.runs().capacity());
            forLines(counts, place -> {
                int from = 0;
                int to = 0;
                for (int axis = 0; axis < Stencil.AXES; axis++) {
                    from += (stencil.before(axis) + place[axis]) * pitches[axis];
                    to += (start[axis] + place[axis]) * strides[axis];
                }
                Elements.copy(
                        results,
                        from,
                        out,
                        to,
                        counts[lineAxis] * strides[lineAxis],
                        step.image().width());
            });
            host.workers().monitor().advance((long) counts[0] * counts[1] * counts[2]);
        }

        /** Gives the first place of each line of a box with these sides. */
        private void forLines(int[] box, Consumer<int[]> line) {
            int across = lineAxis == 2 ? box[1] : 1;
            host.workers()
                    .run(box[0] * across, (_, number) -> line.accept(new int[] {number / across, number % across, 0}));
        }

        /** Fills a line of the piece from the image, outside which it may lie partly or wholly. */
        private void loadLine(int[] place) {
            int from = 0;
            int to = 0;
            boolean isOutside = false;
            for (int axis = 0; axis < lineAxis; axis++) {
                int source = sourceOf(axis, place[axis]);
                isOutside |= source == Borders.OUTSIDE;
                from += source * strides[axis];
                to += place[axis] * pitches[axis];
            }
            int unit = strides[lineAxis];
            for (int x = 0, length = Stencil.sidesOf(padded)[lineAxis]; x < length; ) {
                int source = sourceOf(lineAxis, x);
                boolean isOwn = source >= 0 && source == start[lineAxis] - stencil.before(lineAxis) + x;
                int count = isOwn ? Math.min(length - x, sides[lineAxis] - source) : 1;
                if (isOutside || source == Borders.OUTSIDE) {
                    for (int i = x * unit; i < (x + count) * unit; i++) {
                        Elements.set(
                                piece.input(0),
                                step.image().type(),
                                to + i,
                                step.window().fill());
                    }
                } else {
                    Elements.copy(
                            image,
                            from + source * unit,
                            piece.input(0),
                            to + x * unit,
                            count * unit,
                            step.image().width());
                }
                x += count;
            }
        }

        private int sourceOf(int axis, int place) {
            return Borders.source(start[axis] - stencil.before(axis) + place, sides[axis], border);
        }
    }
}
