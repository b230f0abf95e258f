package io.winnow.contract;

import static io.winnow.ColumnType.FLOAT32;
import static io.winnow.ColumnType.INT64;

import io.winnow.Algorithm;
import io.winnow.ColumnType;
import io.winnow.Flow;
import io.winnow.Pipeline;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.lifecycle.AfterContainer;
import net.jqwik.api.lifecycle.BeforeContainer;

/** Seeded random sorts of ragged segments, by every algorithm at once. */
class SortPropertiesTest {
    private static final int CAPACITY = 6000;
    private static final List<ColumnType> TYPES = List.of(FLOAT32, INT64);

    private static final Flow FLOW = new Flow();
    private static final Division DIVISION = new Division(FLOW, Division.Kind.OFFSETS, CAPACITY);
    private static final Map<Algorithm, List<Sorts>> SORTS = new EnumMap<>(Algorithm.class);
    private static Pipeline pipeline;

    @BeforeContainer
    static void compile() {
        for (Algorithm algorithm : Algorithm.values()) {
            SORTS.put(
                    algorithm,
                    TYPES.stream()
                            .map(type -> FLOW.input(algorithm + " " + type, type, CAPACITY))
                            .map(input -> new Sorts(FLOW, input, DIVISION.segments(), algorithm))
                            .toList());
        }
        pipeline = Suite.compile(FLOW);
    }

    @AfterContainer
    static void close() {
        pipeline.close();
    }

    @Property(seed = "20261225", tries = 40, shrinking = ShrinkingMode.OFF)
    void everyAlgorithmAgreesWithTheJdk(
            @ForAll Distribution distribution,
            @ForAll @IntRange(max = CAPACITY) int length,
            @ForAll @IntRange(min = 1, max = 60) int longest,
            @ForAll long seed) {
        Random random = new Random(seed);
        List<Sorts> all = SORTS.values().stream().flatMap(List::stream).toList();
        int[] offsets = DIVISION.draw(pipeline, length, longest, random);
        all.forEach(sorts -> sorts.fill(pipeline, distribution, length, random));
        pipeline.run();
        all.forEach(sorts -> sorts.check(pipeline, offsets));
    }

    @Property(seed = "20261226", tries = 40, shrinking = ShrinkingMode.OFF)
    void anyBitsAreSortedAndNoneChange(@ForAll @Size(max = 40) long[] values, @ForAll long seed) {
        int[] offsets = DIVISION.draw(pipeline, values.length, 40, new Random(seed));
        for (List<Sorts> ofAlgorithm : SORTS.values()) {
            for (int t = 0; t < TYPES.size(); t++) {
                ofAlgorithm.get(t).fill(pipeline, Bits.of(Bits.column(TYPES.get(t), values)));
            }
        }
        pipeline.run();
        SORTS.values().forEach(all -> all.forEach(sorts -> sorts.check(pipeline, offsets)));
    }
}
