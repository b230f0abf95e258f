package io.winnow.internal.cpu.select;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;

import io.winnow.ColumnType;
import io.winnow.Direction;
import io.winnow.internal.cpu.move.IntMoves;
import io.winnow.internal.cpu.move.LongMoves;
import io.winnow.internal.cpu.move.Moves;
import io.winnow.internal.cpu.parallel.IntLanes;
import io.winnow.internal.cpu.parallel.PerWorker;
import io.winnow.internal.cpu.parallel.Simd;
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

/** Does the steps that turn sorted values into quantiles, for a block of segments at a time. An instance serves one worker. */
public final class CpuQuantiles {
    /** A place takes three divisions, and most segments have one of a few lengths. So this many places are remembered. */
    private static final int REMEMBERED = 1024;

    /** The share of a segment with no values. */
    static final double NO_VALUES = -1;

    private final IntLanes lanes = IntLanes.fastest();
    private final List<QuantilePosition> quantiles;
    private final int columns;
    private final long[] rememberedKeys = new long[REMEMBERED];
    private final int[] rememberedPlaces = new int[REMEMBERED];
    private final double[] rememberedShares = new double[REMEMBERED];

    // These have an element for each segment.
    private final int[] counts;
    private final int[] starts;
    private final int[] places;
    private final double[] shares;

    // These have two, for the values that a quantile lies between.
    private final int[] indices;
    private final int[] narrow;
    private final long[] wide;
    private final double[] neighbours;

    /** A row for each segment. */
    private final double[] results;

    private CpuQuantiles(List<QuantilePosition> quantiles, int segments) {
        this.quantiles = quantiles;
        columns = quantiles.size();
        Arrays.fill(rememberedKeys, -1);
        counts = new int[segments];
        starts = new int[segments];
        places = new int[segments];
        shares = new double[segments];
        indices = new int[2 * segments];
        narrow = new int[2 * segments];
        wide = new long[2 * segments];
        neighbours = new double[2 * segments];
        results = new double[segments * quantiles.size()];
    }

    private interface BlockWork {
        void run(CpuQuantiles block, int first, int count);
    }

    public static CompiledStep compile(Quantile step, Function<Buffer, MemorySegment> memory, Workers workers) {
        List<QuantilePosition> quantiles = step.wanted().positions();
        int length = Math.ceilDiv(workers.tuning().cpu().formulaLength(), quantiles.size());
        MemorySegment counts = memory.apply(step.counts());
        MemorySegment out = memory.apply(step.out());
        BlockWork work = switch (step) {
            case Quantile.Places _ ->
                (block, first, count) -> {
                    block.locate(0, count);
                    Elements.write(block.places, 0, out, JAVA_INT_UNALIGNED, first, count);
                };
            case Quantile.Interpolate interpolate -> interpolation(interpolate, memory, out);
        };
        PerWorker<CpuQuantiles> blocks = new PerWorker<>(() -> new CpuQuantiles(quantiles, length));
        int grain = Math.ceilDiv(workers.tuning().cpu().grain(), quantiles.size());
        return new CompiledStep(
                step instanceof Quantile.Places ? "the place of the quantile" : "interpolate",
                sizes -> workers.split(sizes.length(step.counts()), grain, (worker, from, to) -> {
                    CpuQuantiles block = blocks.get(worker);
                    for (int first = from; first < to; ) {
                        int count = Math.min(length, to - first);
                        Elements.read(counts, JAVA_INT_UNALIGNED, first, block.counts, 0, count);
                        work.run(block, first, count);
                        first += count;
                    }
                }));
    }

    private static BlockWork interpolation(
            Quantile.Interpolate step, Function<Buffer, MemorySegment> memory, MemorySegment out) {
        MemorySegment values = memory.apply(step.values());
        ColumnType type = step.values().type();
        MemorySegment starts = step.starts() == null ? null : memory.apply(step.starts());
        int columns = step.wanted().positions().size();
        return (block, first, count) -> {
            if (starts != null) {
                Elements.read(starts, JAVA_INT_UNALIGNED, first, block.starts, 0, count);
            }
            for (int column = 0; column < columns; column++) {
                block.locate(column, count);
                if (starts == null) {
                    block.readNeighbours(values, type, first, count);
                } else {
                    block.takeNeighbours(values, type, count);
                }
                block.convertNeighbours(type, 2 * count);
                block.interpolate(column, count);
            }
            Elements.write(block.results, 0, out, JAVA_DOUBLE_UNALIGNED, first * columns, count * columns);
        };
    }

    private void locate(int column, int count) {
        if (lanes.least(counts, 0, count) == lanes.greatest(counts, 0, count)) {
            locateEach(column, 1);
            Arrays.fill(places, 1, count, places[0]);
            Arrays.fill(shares, 1, count, shares[0]);
        } else {
            locateEach(column, count);
        }
    }

    /** The loop over what is remembered has no call in it, after which the JIT would have to load every field again. */
    private void locateEach(int column, int count) {
        for (int i = recall(column, 0, count); i < count; i = recall(column, i, count)) {
            // A segment with no values is taken to have one.
            QuantilePosition.Place place = quantiles.get(column).among(Math.max(counts[i], 1));
            long key = keyOf(counts[i], column);
            int slot = (int) key & (REMEMBERED - 1);
            rememberedKeys[slot] = key;
            rememberedPlaces[slot] = place.below();
            rememberedShares[slot] = counts[i] == 0 ? NO_VALUES : place.share();
        }
    }

    /** Fills in the places of segments until one is not remembered, and returns where it stopped. */
    private int recall(int column, int from, int to) {
        for (int i = from; i < to; i++) {
            long key = keyOf(counts[i], column);
            int slot = (int) key & (REMEMBERED - 1);
            if (rememberedKeys[slot] != key) {
                return i;
            }
            places[i] = rememberedPlaces[slot];
            shares[i] = rememberedShares[slot];
        }
        return to;
    }

    private long keyOf(int count, int column) {
        return (long) count * columns + column;
    }

    private void readNeighbours(MemorySegment pairs, ColumnType type, int first, int count) {
        boolean isWide = type.byteSize() == Long.BYTES;
        Elements.read(pairs, isWide ? Moves.LONG : Moves.INT, 2 * first, isWide ? wide : narrow, 0, 2 * count);
    }

    /** A segment with no values reads the first of the column, unless there is not even room for that. */
    private void takeNeighbours(MemorySegment sorted, ColumnType type, int count) {
        for (int i = 0; i < count; i++) {
            int low = (starts[i] + places[i]) * Math.min(counts[i], 1);
            indices[2 * i] = low;
            indices[2 * i + 1] = shares[i] > 0 ? low + 1 : low;
        }
        int taken = sorted.byteSize() == 0 ? 0 : 2 * count;
        if (type.byteSize() == Long.BYTES) {
            LongMoves.take(sorted, indices, wide, taken);
        } else {
            IntMoves.take(sorted, indices, narrow, taken);
        }
    }

    private void convertNeighbours(ColumnType type, int count) {
        if (type == ColumnType.FLOAT64) {
            Elements.read(MemorySegment.ofArray(wide), JAVA_DOUBLE_UNALIGNED, 0, neighbours, 0, count);
        } else if (type == ColumnType.FLOAT32) {
            for (int i = 0; i < count; i++) {
                neighbours[i] = Float.intBitsToFloat(narrow[i]);
            }
        } else if (type.byteSize() == Long.BYTES) {
            int order = KeyOrder.of(type, Direction.ASCENDING);
            for (int i = 0; i < count; i++) {
                neighbours[i] = Conversions.toDouble(wide[i], order);
            }
        } else {
            // An unsigned value is moved into the range of the signed ones, and then back.
            int sign = type.isSigned() ? 0 : Integer.MIN_VALUE;
            for (int i = 0; i < count; i++) {
                neighbours[i] = (double) (narrow[i] ^ sign) - sign;
            }
        }
    }

    /** Each quantile takes the place of its share, and then goes to its column. */
    private void interpolate(int column, int count) {
        for (int i = Simd.isUsed() ? VectorQuantiles.interpolate(neighbours, shares, count) : 0; i < count; i++) {
            double result = QuantileMath.between(neighbours[2 * i], neighbours[2 * i + 1], shares[i], 0);
            shares[i] = shares[i] == NO_VALUES ? 0 : Double.isNaN(result) ? Double.NaN : result;
        }
        if (columns == 1) {
            System.arraycopy(shares, 0, results, 0, count);
        } else {
            for (int i = 0; i < count; i++) {
                results[i * columns + column] = shares[i];
            }
        }
    }
}
