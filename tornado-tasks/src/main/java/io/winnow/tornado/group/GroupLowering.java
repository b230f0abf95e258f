package io.winnow.tornado.group;

import io.winnow.ColumnType;
import io.winnow.Reduction;
import io.winnow.Shape;
import io.winnow.internal.keys.KeyOrder;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.CompiledStep;
import io.winnow.internal.step.Fusion;
import io.winnow.internal.step.Grouping;
import io.winnow.internal.step.Step;
import io.winnow.internal.step.Term;
import io.winnow.tornado.formula.Formula;
import io.winnow.tornado.formula.FormulaLowering;
import io.winnow.tornado.runtime.LoweringContext;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/** Gives the steps of each {@link RunSummaries} a second way to run, from a {@link KeyTable}. A run takes it if the table serves its keys. */
public final class GroupLowering {
    private final LoweringContext context;
    private final Function<Step, CompiledStep> usual;
    private final Map<Step, RunSummaries> summariesOf = new HashMap<>();
    private final Map<Step.Sort, KeyTable> tables = new HashMap<>();

    /** @param usual compiles the way of a step that needs no table */
    public GroupLowering(LoweringContext context, Function<Step, CompiledStep> usual) {
        this.context = context;
        this.usual = usual;
        if (context.isLive()) {
            for (RunSummaries summaries : RunSummaries.findAll(context.program(), context.fusion())) {
                summaries.steps().forEach(step -> summariesOf.put(step, summaries));
            }
        }
    }

    public CompiledStep compile(Step step) {
        RunSummaries summaries = summariesOf.get(step);
        if (summaries == null) {
            return usual.apply(step);
        } else if (step.equals(summaries.sorting())) {
            return fillOrSort(summaries);
        }
        KeyTable table = Objects.requireNonNull(tables.get(summaries.sort()));
        return CompiledStep.either(
                _ -> table.serves(),
                "the keys are in a table",
                context.optional(() -> fromTable(step, summaries, table)),
                context.optional(() -> usual.apply(step)));
    }

    private CompiledStep fillOrSort(RunSummaries summaries) {
        KeyTable table = new KeyTable(
                context,
                summaries.sort(),
                !summaries.counts().isEmpty() || !summaries.totals().isEmpty());
        tables.put(summaries.sort(), table);
        CompiledStep sort = context.optional(() -> usual.apply(summaries.sorting()));
        return new CompiledStep("a table of the keys if they span a small range, or else " + sort.method(), sizes -> {
            table.fill(sizes);
            if (!table.serves()) {
                sort.action().accept(sizes);
            }
        });
    }

    private CompiledStep fromTable(Step step, RunSummaries summaries, KeyTable table) {
        Grouping grouping = summaries.grouping();
        Step.Scan total = summaries.totals().get(step);
        if (grouping != null && total != null) {
            return reduce(total, grouping, table);
        }
        return switch (step) {
            case Step.Boundaries lengths
            when summaries.counts().contains(lengths) ->
                table.totals(Formula.ONES, ColumnType.INT32, Reduction.SUM, KeyOrder.PLAIN, lengths.out());
            case Step.Gather keys when summaries.keys().contains(keys) -> table.list(keys.out());
            case Step.Where runs ->
                new CompiledStep("only their number", sizes -> sizes.set(runs.out(), Shape.of(table.distinct() + 1)));
            default -> new CompiledStep("left out", CompiledStep.NONE.action());
        };
    }

    /** A formula that is too long for the kernel of the totals is stored first, still in the order of the rows. */
    private CompiledStep reduce(Step.Scan total, Grouping grouping, KeyTable table) {
        ColumnType type = total.values().type();
        Formula values = Formula.giving(total.values(), grouping.formulas());
        Term last = grouping.formulas().definition(total.values());
        if (last == null || values.fitsAnyKernel()) {
            return table.totals(values.reading(grouping::source), type, total.reduction(), total.order(), total.out());
        }
        Buffer stored = context.temporary(
                total.values(), type, total.values().capacity().length());
        CompiledStep store = FormulaLowering.store(
                context, Formula.storing(last, grouping.formulas()).reading(grouping::source), stored);
        CompiledStep totals =
                table.totals(Formula.giving(stored, Fusion.NONE), type, total.reduction(), total.order(), total.out());
        return new CompiledStep(
                "a formula, then " + totals.method(), store.action().andThen(totals.action()));
    }
}
