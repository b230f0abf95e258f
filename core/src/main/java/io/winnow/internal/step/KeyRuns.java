package io.winnow.internal.step;

import io.winnow.Operator;
import io.winnow.internal.keys.KeyOrder;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Recognises the steps that find the runs of equal keys in a sorted column. */
public record KeyRuns(Map<Buffer, Step> definitions, Buffer sortedKeys) {
    /** The step that gives the offsets of those runs, if the program has one. */
    public static Optional<Step.Where> find(Program program, Buffer sortedKeys) {
        KeyRuns runs = new KeyRuns(program.definitions(), sortedKeys);
        return program.steps().stream()
                .filter(runs::areFoundBy)
                .map(Step.Where.class::cast)
                .findFirst();
    }

    /** Whether a segment starts just where a sorted key differs from the one before it. */
    boolean are(Partition partition) {
        return partition instanceof Partition.Ragged ragged && areFoundBy(definitions.get(ragged.offsets()));
    }

    private boolean areFoundBy(@Nullable Step step) {
        return step instanceof Step.Where where
                && where.asOffsets()
                && definitions.get(where.flags()) instanceof Term.Combine heads
                && heads.operator() == Operator.NOT_EQUAL
                && unencoded(heads.left()).equals(sortedKeys)
                && definitions.get(unencoded(heads.right())) instanceof Term.Previous before
                && before.source().equals(sortedKeys)
                && orderOf(heads.left()) == orderOf(heads.right());
    }

    private Buffer unencoded(Buffer keys) {
        return definitions.get(keys) instanceof Term.Recode recode ? recode.source() : keys;
    }

    private int orderOf(Buffer keys) {
        return definitions.get(keys) instanceof Term.Recode recode ? recode.order() : KeyOrder.PLAIN;
    }
}
