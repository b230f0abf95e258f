package io.winnow.cpu;

import static jdk.incubator.vector.VectorOperators.ASHR;
import static jdk.incubator.vector.VectorOperators.GT;
import static jdk.incubator.vector.VectorOperators.XOR;

import io.winnow.spi.KeyOrder;
import io.winnow.spi.LongKeys;
import io.winnow.spi.Network;
import io.winnow.spi.Twins;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorSpecies;

/** The loops of the superclass on the Vector API. */
@Twins(int.class)
final class VectorLongLanes extends LongLanes {
    private static final VectorSpecies<Long> SPECIES = LongVector.SPECIES_PREFERRED;

    /** Declared as the superclass, so that verifying the caller does not load this class. */
    static LongLanes create() {
        return new VectorLongLanes();
    }

    @Override
    void encode(long[] keys, int from, int to, int order) {
        if (order == KeyOrder.PLAIN) {
            return;
        }
        int end = (order & KeyOrder.FLOATING) == 0 ? from : from + SPECIES.loopBound(to - from);
        long ceiling = LongKeys.ceiling(order);
        long flip = LongKeys.flip(order);
        for (int i = from; i < end; i += SPECIES.length()) {
            LongVector bits = LongVector.fromArray(SPECIES, keys, i);
            LongVector ifNan = bits.lanewise(XOR, Long.MIN_VALUE);
            LongVector ifNumber = flipNegatives(bits).sub(LongKeys.NANS);
            LongVector key = ifNumber.blend(ifNan, ifNan.compare(GT, LongKeys.INFINITY));
            key.min(ceiling).lanewise(XOR, flip).intoArray(keys, i);
        }
        super.encode(keys, end, to, order);
    }

    @Override
    void decode(long[] keys, int from, int to, int order) {
        if (order == KeyOrder.PLAIN) {
            return;
        }
        int end = (order & KeyOrder.FLOATING) == 0 ? from : from + SPECIES.loopBound(to - from);
        long flip = LongKeys.flip(order);
        for (int i = from; i < end; i += SPECIES.length()) {
            LongVector key = LongVector.fromArray(SPECIES, keys, i).lanewise(XOR, flip);
            LongVector ifNumber = flipNegatives(key.add(LongKeys.NANS));
            ifNumber.blend(key.lanewise(XOR, Long.MIN_VALUE), key.compare(GT, LongKeys.INFINITY))
                    .intoArray(keys, i);
        }
        super.decode(keys, end, to, order);
    }

    /** Inverts all but the sign of each negative value. */
    private static LongVector flipNegatives(LongVector bits) {
        return bits.lanewise(XOR, bits.lanewise(ASHR, Long.SIZE - 1).and(Long.MAX_VALUE));
    }

    @Override
    void sort(Network network, long[] wires) {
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
    void sort(Network network, long[] wires, long[] origins) {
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
