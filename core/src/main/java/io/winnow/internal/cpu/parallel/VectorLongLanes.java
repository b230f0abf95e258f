package io.winnow.internal.cpu.parallel;

import static io.winnow.internal.cpu.parallel.LongLanes.LANES;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static jdk.incubator.vector.VectorOperators.ASHR;
import static jdk.incubator.vector.VectorOperators.GT;
import static jdk.incubator.vector.VectorOperators.XOR;

import io.winnow.internal.keys.KeyOrder;
import io.winnow.internal.keys.LongKeys;
import io.winnow.internal.keys.Network;
import io.winnow.internal.keys.Twins;
import io.winnow.internal.memory.Elements;
import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import java.util.List;
import java.util.stream.IntStream;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/** The loops of the superclass on the Vector API. No helper takes a vector: one that is not inlined allocates it. */
@Twins(int.class)
final class VectorLongLanes extends LongLanes {
    private static final VectorSpecies<Long> SPECIES = LongVector.SPECIES_PREFERRED;

    /** By the length of the segments. */
    private static final List<long[]> PARTNERS = IntStream.rangeClosed(0, SPECIES.length() / 2)
            .mapToObj(length -> partners(Math.max(length, 1)))
            .toList();

    /** Declared as the superclass, so that verifying the caller does not load this class. */
    static LongLanes create() {
        return new VectorLongLanes();
    }

    @Override
    public boolean jdkSortUsesVectors() {
        return SPECIES.length() >= 8;
    }

    /** The JIT does not reliably vectorize reads of a Java array of another type, so those are copied first. */
    @Override
    public void load(MemorySegment memory, int from, long[] keys, int at, int count, int order) {
        int end = (order & KeyOrder.FLOATING) == 0 ? 0 : SPECIES.loopBound(count);
        boolean direct = memory.isNative();
        long ceiling = LongKeys.ceiling(order);
        long flip = LongKeys.flip(order);
        Elements.read(memory, JAVA_LONG_UNALIGNED, from, keys, at, direct ? 0 : end);
        for (int i = 0; i < end; i += SPECIES.length()) {
            LongVector bits = direct
                    ? LongVector.fromMemorySegment(
                            SPECIES, memory, Elements.offset(from + i, Long.BYTES), ByteOrder.nativeOrder())
                    : LongVector.fromArray(SPECIES, keys, at + i);
            LongVector ifNan = bits.lanewise(XOR, Long.MIN_VALUE);
            LongVector ifNumber = bits.lanewise(
                            XOR, bits.lanewise(ASHR, Long.SIZE - 1).and(Long.MAX_VALUE))
                    .sub(LongKeys.NANS);
            LongVector key = ifNumber.blend(ifNan, ifNan.compare(GT, LongKeys.INFINITY));
            key.min(ceiling).lanewise(XOR, flip).intoArray(keys, at + i);
        }
        super.load(memory, from + end, keys, at + end, count - end, order);
    }

    @Override
    public void store(long[] keys, int at, MemorySegment memory, int to, int count, int order) {
        int end = (order & KeyOrder.FLOATING) == 0 ? 0 : SPECIES.loopBound(count);
        boolean direct = memory.isNative();
        long flip = LongKeys.flip(order);
        for (int i = 0; i < end; i += SPECIES.length()) {
            LongVector key = LongVector.fromArray(SPECIES, keys, at + i).lanewise(XOR, flip);
            LongVector shifted = key.add(LongKeys.NANS);
            LongVector ifNumber =
                    shifted.lanewise(XOR, shifted.lanewise(ASHR, Long.SIZE - 1).and(Long.MAX_VALUE));
            LongVector bits = ifNumber.blend(key.lanewise(XOR, Long.MIN_VALUE), key.compare(GT, LongKeys.INFINITY));
            if (direct) {
                bits.intoMemorySegment(memory, Elements.offset(to + i, Long.BYTES), ByteOrder.nativeOrder());
            } else {
                bits.intoArray(keys, at + i);
            }
        }
        Elements.write(keys, at, memory, JAVA_LONG_UNALIGNED, to, direct ? 0 : end);
        super.store(keys, at + end, memory, to + end, count - end, order);
    }

    @Override
    public long least(long[] keys, int from, int to) {
        int end = from + SPECIES.loopBound(to - from);
        LongVector least = LongVector.broadcast(SPECIES, super.least(keys, end, to));
        for (int i = from; i < end; i += SPECIES.length()) {
            least = least.min(LongVector.fromArray(SPECIES, keys, i));
        }
        return least.reduceLanes(VectorOperators.MIN);
    }

    @Override
    public long greatest(long[] keys, int from, int to) {
        int end = from + SPECIES.loopBound(to - from);
        LongVector greatest = LongVector.broadcast(SPECIES, super.greatest(keys, end, to));
        for (int i = from; i < end; i += SPECIES.length()) {
            greatest = greatest.max(LongVector.fromArray(SPECIES, keys, i));
        }
        return greatest.reduceLanes(VectorOperators.MAX);
    }

    /** Odd-even transposition within a vector that holds at least two segments, or bitonic sort across four vectors. */
    @Override
    public boolean sortSideBySide(long[] segments, int count, int length, long[] sorted) {
        if (VectorLongBitonic.suits(length)) {
            VectorLongBitonic.sort(segments, count, length, sorted);
            return true;
        } else if (2 * length > SPECIES.length()) {
            return false;
        }
        long[] partners = PARTNERS.get(length);
        LongVector lanes = LongVector.zero(SPECIES).addIndex(1);
        LongVector evenPartners = LongVector.fromArray(SPECIES, partners, 0);
        LongVector oddPartners = LongVector.fromArray(SPECIES, partners, SPECIES.length());
        VectorMask<Long> evenHighs = evenPartners.lt(lanes);
        VectorMask<Long> oddHighs = oddPartners.lt(lanes);
        for (int i = 0; i < count; i += SPECIES.length() / length * length) {
            LongVector keys = LongVector.fromArray(SPECIES, segments, i);
            for (int round = 0; round < length; round += 2) {
                LongVector others = evenPartners.selectFrom(keys);
                keys = keys.min(others).blend(keys.max(others), evenHighs);
                others = oddPartners.selectFrom(keys);
                keys = keys.min(others).blend(keys.max(others), oddHighs);
            }
            keys.intoArray(sorted, i);
        }
        return true;
    }

    /** Each lane's partner in the even rounds, and then in the odd ones. A lane with none has itself. */
    private static long[] partners(int length) {
        long[] partners = new long[2 * SPECIES.length()];
        for (int i = 0; i < partners.length; i++) {
            int lane = i % SPECIES.length();
            int step = (lane % length + i / SPECIES.length()) % 2 == 0 ? 1 : -1;
            boolean inSegment = Math.floorDiv(lane + step, length) == lane / length && lane + step < SPECIES.length();
            partners[i] = inSegment ? lane + step : lane;
        }
        return partners;
    }

    @Override
    public void sort(Network network, long[] wires) {
        for (int c = 0; c < network.size(); c++) {
            int low = network.low(c) * LANES;
            int high = network.high(c) * LANES;
            for (int lane = 0; lane < LANES; lane += SPECIES.length()) {
                LongVector a = LongVector.fromArray(SPECIES, wires, low + lane);
                LongVector b = LongVector.fromArray(SPECIES, wires, high + lane);
                a.min(b).intoArray(wires, low + lane);
                a.max(b).intoArray(wires, high + lane);
            }
        }
    }

    @Override
    public void sort(Network network, long[] wires, long[] origins) {
        for (int c = 0; c < network.size(); c++) {
            int low = network.low(c) * LANES;
            int high = network.high(c) * LANES;
            for (int lane = 0; lane < LANES; lane += SPECIES.length()) {
                LongVector a = LongVector.fromArray(SPECIES, wires, low + lane);
                LongVector b = LongVector.fromArray(SPECIES, wires, high + lane);
                LongVector fromA = LongVector.fromArray(SPECIES, origins, low + lane);
                LongVector fromB = LongVector.fromArray(SPECIES, origins, high + lane);
                VectorMask<Long> swap = b.lt(a).or(a.eq(b).and(fromB.lt(fromA)));
                a.blend(b, swap).intoArray(wires, low + lane);
                b.blend(a, swap).intoArray(wires, high + lane);
                fromA.blend(fromB, swap).intoArray(origins, low + lane);
                fromB.blend(fromA, swap).intoArray(origins, high + lane);
            }
        }
    }
}
