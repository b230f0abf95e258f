package io.winnow.internal.cpu;

import io.winnow.internal.cpu.formula.CpuFormulas;
import io.winnow.internal.cpu.parallel.Workers;
import io.winnow.internal.cpu.scan.DoubleGroupTotals;
import io.winnow.internal.cpu.scan.IntGroupTotals;
import io.winnow.internal.cpu.scan.LongGroupTotals;
import io.winnow.internal.cpu.sort.CountingSort;
import io.winnow.internal.cpu.sort.CpuSorts;
import io.winnow.internal.step.CompiledStep;
import io.winnow.internal.step.Grouping;
import io.winnow.internal.step.Sizes;
import io.winnow.internal.step.Step;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Compiles each step of a program in turn, and gives those of a {@link Grouping} a second way, which moves no rows. */
final class CpuGroups {
    private final CpuCompiler compiler;
    private final Map<Step, Counted> groupings = new HashMap<>();

    /** What the sort of a grouping tells its later steps. */
    private static final class Counted {
        final Grouping grouping;

        @Nullable
        CountingSort keys;

        /** Whether the keys span a small range this time. */
        boolean isDense;

        Counted(Grouping grouping) {
            this.grouping = grouping;
        }
    }

    CpuGroups(CpuCompiler compiler) {
        this.compiler = compiler;
        for (Grouping grouping : compiler.fusion().groupings()) {
            Counted counted = new Counted(grouping);
            groupings.put(grouping.pairs(), counted);
            grouping.moves().forEach(move -> groupings.put(move, counted));
            grouping.totals().keySet().forEach(total -> groupings.put(total, counted));
        }
    }

    CompiledStep compile(Step step) {
        Counted counted = groupings.get(step);
        if (counted == null) {
            return compiler.compile(step);
        } else if (step instanceof Step.SortPairs) {
            return sort(counted);
        }
        CompiledStep usual = compiler.compile(step);
        Step.Scan total = counted.grouping.totals().get(step);
        CompiledStep ifDense = total == null
                ? new CompiledStep("left out", CompiledStep.NONE.action())
                : new CompiledStep("straight into each key's total", total(total, counted));
        return CompiledStep.either(_ -> counted.isDense, "the keys were counted", ifDense, usual);
    }

    private CompiledStep sort(Counted counted) {
        Step.SortPairs pairs = counted.grouping.pairs();
        CpuSorts sorts = new CpuSorts(compiler.memory(), compiler.workers());
        CountingSort keys = sorts.counting(pairs);
        CompiledStep general = sorts.general(pairs);
        counted.keys = keys;
        return new CompiledStep(
                "counting sort of the keys alone if they span a small range, or else " + general.method(), sizes -> {
                    counted.isDense = keys.sortIfDense(sizes.length(pairs.sort().keys()), true);
                    if (!counted.isDense) {
                        general.action().accept(sizes);
                    }
                });
    }

    private Consumer<Sizes> total(Step.Scan step, Counted counted) {
        Workers workers = compiler.workers();
        Grouping grouping = counted.grouping;
        CountingSort keys = Objects.requireNonNull(counted.keys);
        CpuFormulas unsorted = new CpuFormulas(
                grouping.formulas(), compiler.memory().compose(grouping::source), compiler.capacities(), workers);
        return switch (step.values().type()) {
            case INT32 -> new IntGroupTotals(step, keys, unsorted, workers)::run;
            case FLOAT64 -> new DoubleGroupTotals(step, keys, unsorted, workers)::run;
            default -> new LongGroupTotals(step, keys, unsorted, workers)::run;
        };
    }
}
