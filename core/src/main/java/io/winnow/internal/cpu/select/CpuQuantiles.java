package io.winnow.internal.cpu.select;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;

import io.winnow.ColumnType;
import io.winnow.Direction;
import io.winnow.internal.cpu.move.IntMoves;
import io.winnow.internal.cpu.move.LongMoves;
import io.winnow.internal.cpu.parallel.PerWorker;
import io.winnow.internal.cpu.parallel.Workers;
import io.winnow.internal.keys.Conversions;
import io.winnow.internal.keys.KeyOrder;
import io.winnow.internal.keys.QuantileMath;
import io.winnow.internal.memory.Elements;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.CompiledStep;
import io.winnow.internal.step.Quantile;
import io.winnow.internal.step.QuantilePosition;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Compiles the steps that turn sorted values into quantiles. */
public record CpuQuantiles(Function<Buffer, MemorySegment> memory, Workers workers) {
    public CompiledStep compile(Quantile step) {
        MemorySegment counts = memory.apply(step.counts());
        MemorySegment out = memory.apply(step.out());
        PerWorker<Block> blocks = new PerWorker<>(() ->
                new Block(step.wanted().positions(), workers.tuning().cpu().formulaLength()));
        return switch (step) {
            case Quantile.Places _ ->
                new CompiledStep(
                        "the place of the quantile",
                        sizes -> workers.forBlocks(sizes.length(step.out()), (worker, from, to) -> {
                            Block block = blocks.get(worker);
                            block.locate(counts, from, to);
                            Elements.write(block.places, 0, out, JAVA_INT_UNALIGNED, from, to - from);
                        }));
            case Quantile.Interpolate interpolate -> {
                MemorySegment values = memory.apply(interpolate.values());
                MemorySegment starts = interpolate.starts() == null ? null : memory.apply(interpolate.starts());
                yield new CompiledStep(
                        "interpolate",
                        sizes -> workers.forBlocks(sizes.length(step.out()), (worker, from, to) -> {
                            Block block = blocks.get(worker);
                            block.locate(counts, from, to);
                            block.findNeighbours(starts, from, to);
                            block.interpolate(values, interpolate.values().type(), to - from);
                            Elements.write(block.results, 0, out, JAVA_DOUBLE_UNALIGNED, from, to - from);
                        }));
            }
        };
    }

    /** One thread's room for some consecutive results. Those of a segment are neighbours, one for each quantile. */
    private static final class Block {
        /** A place takes three divisions, and most segments have one of a few lengths. So the last so many places are kept. */
        private static final int REMEMBERED = 1024;

        /** The share of a segment that has no values. */
        private static final double NO_VALUES = -1;

        private final List<QuantilePosition> quantiles;
        private final long[] rememberedKeys = new long[REMEMBERED];
        private final int[] rememberedPlaces = new int[REMEMBERED];
        private final double[] rememberedShares = new double[REMEMBERED];
        private final int[] perSegment;
        private final int[] places;
        private final double[] shares;

        /** For each result, the indices of the two values that it lies between, and then those values. */
        private final int[] indices;

        private final int[] narrow;
        private final long[] wide;
        private final double[] neighbours;
        private final double[] results;
        private boolean hasValues;

        Block(List<QuantilePosition> quantiles, int length) {
            this.quantiles = quantiles;
            Arrays.fill(rememberedKeys, -1);
            perSegment = new int[length];
            places = new int[length];
            shares = new double[length];
            results = new double[length];
            indices = new int[2 * length];
            narrow = new int[2 * length];
            wide = new long[2 * length];
            neighbours = new double[2 * length];
        }

        private void readPerSegment(MemorySegment column, int from, int to) {
            int first = from / quantiles.size();
            Elements.read(column, JAVA_INT_UNALIGNED, first, perSegment, 0, (to - 1) / quantiles.size() + 1 - first);
        }

        void locate(MemorySegment counts, int from, int to) {
            readPerSegment(counts, from, to);
            int columns = quantiles.size();
            int anyCount = 0;
            for (int i = 0, segment = 0, column = from % columns; i < to - from; i++) {
                int count = perSegment[segment];
                long key = (long) count * columns + column;
                int slot = (int) key & (REMEMBERED - 1);
                if (rememberedKeys[slot] != key) {
                    QuantilePosition.Place place =
                            count > 0 ? quantiles.get(column).among(count) : new QuantilePosition.Place(0, NO_VALUES);
                    rememberedKeys[slot] = key;
                    rememberedPlaces[slot] = place.below();
                    rememberedShares[slot] = place.share();
                }
                places[i] = rememberedPlaces[slot];
                shares[i] = rememberedShares[slot];
                anyCount |= count;
                if (++column == columns) {
                    column = 0;
                    segment++;
                }
            }
            hasValues = anyCount != 0;
        }

        void findNeighbours(@Nullable MemorySegment starts, int from, int to) {
            if (starts == null) {
                for (int i = 0; i < 2 * (to - from); i++) {
                    indices[i] = 2 * from + i;
                }
                return;
            }
            readPerSegment(starts, from, to);
            int columns = quantiles.size();
            for (int i = 0, segment = 0, column = from % columns; i < to - from; i++) {
                indices[2 * i] = shares[i] == NO_VALUES ? 0 : perSegment[segment] + places[i];
                indices[2 * i + 1] = indices[2 * i] + (shares[i] > 0 ? 1 : 0);
                if (++column == columns) {
                    column = 0;
                    segment++;
                }
            }
        }

        void interpolate(MemorySegment values, ColumnType type, int count) {
            // Without any values the column may be empty, so that not even its first element can be read.
            takeAsDoubles(values, type, hasValues ? 2 * count : 0);
            for (int i = 0; i < count; i++) {
                double result = QuantileMath.between(neighbours[2 * i], neighbours[2 * i + 1], shares[i], 0);
                results[i] = shares[i] == NO_VALUES ? 0 : Double.isNaN(result) ? Double.NaN : result;
            }
        }

        private void takeAsDoubles(MemorySegment values, ColumnType type, int count) {
            boolean isFloating = type.isFloating();
            int order = KeyOrder.of(type, Direction.ASCENDING);
            if (type.byteSize() == Long.BYTES) {
                LongMoves.take(values, indices, wide, count);
                for (int i = 0; i < count; i++) {
                    neighbours[i] =
                            isFloating ? Double.longBitsToDouble(wide[i]) : Conversions.toDouble(wide[i], order);
                }
            } else {
                IntMoves.take(values, indices, narrow, count);
                long mask = type.isSigned() ? -1 : Integer.toUnsignedLong(-1);
                for (int i = 0; i < count; i++) {
                    neighbours[i] = isFloating ? (double) Float.intBitsToFloat(narrow[i]) : (double) (narrow[i] & mask);
                }
            }
        }
    }
}
