package io.winnow.tornado;

import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.Check;
import io.winnow.internal.step.CompiledStep;
import io.winnow.internal.step.Fusion;
import io.winnow.internal.step.Program;
import io.winnow.internal.step.Quantile;
import io.winnow.internal.step.Step;
import io.winnow.internal.step.Term;
import io.winnow.internal.step.Tuning;
import io.winnow.tornado.check.CheckLowering;
import io.winnow.tornado.formula.FormulaLowering;
import io.winnow.tornado.group.GroupLowering;
import io.winnow.tornado.move.MoveLowering;
import io.winnow.tornado.move.PackedGatherLowering;
import io.winnow.tornado.runtime.DeviceTraits;
import io.winnow.tornado.runtime.LoweringContext;
import io.winnow.tornado.runtime.PassTarget;
import io.winnow.tornado.scan.ScanLowering;
import io.winnow.tornado.segment.SegmentLowering;
import io.winnow.tornado.select.CompactionLowering;
import io.winnow.tornado.select.PickLowering;
import io.winnow.tornado.select.QuantileLowering;
import io.winnow.tornado.select.SearchLowering;
import io.winnow.tornado.sort.PairSort;
import io.winnow.tornado.sort.SortLowering;
import io.winnow.tornado.stage.UserMethod;
import io.winnow.tornado.window.LineLowering;
import io.winnow.tornado.window.WindowLowering;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/**
 * Lowers each step of a program to passes, by handing it to its family.
 */
public final class GpuCompiler {
    private final LoweringContext context;
    private final CompactionLowering compactions;
    private final List<CompiledStep> carries = new ArrayList<>();

    /** The other parameters are those of a {@link LoweringContext}. */
    public GpuCompiler(
            Program program,
            PassTarget target,
            DeviceTraits traits,
            boolean live,
            Map<Buffer, TornadoNativeArray> ports) {
        context = new LoweringContext(program, fusionOf(program), target, traits, live, ports);
        compactions = new CompactionLowering(context);
    }

    private static Fusion fusionOf(Program program) {
        Tuning tuning = program.tuning();
        Fusion fusion = Fusion.of(program, (sort, pick) -> PickLowering.selects(sort, pick, tuning));
        // Repeating short inputs can make a long column.
        Stream<Buffer> repeated =
                program.steps().stream().filter(Term.Repeat.class::isInstance).flatMap(step -> step.writes().stream());
        boolean isShort = Stream.concat(program.inputs().stream(), repeated)
                .allMatch(column -> column.capacity().length() <= tuning.gpu().fusedLength());
        return FormulaLowering.cut(program, isShort ? fusion.withoutFormulas() : fusion)
                .withGroupings(program);
    }

    Fusion fusion() {
        return context.fusion();
    }

    /** Compiles the steps of the program, in their order. */
    public List<CompiledStep> compile() {
        Program program = context.program();
        Map<Step, Supplier<CompiledStep>> pairSorts = PairSort.findAll(program, context);
        GroupLowering groups = new GroupLowering(context, this::compile);
        List<List<Buffer>> lastReads = program.lastReads(fusion());
        List<CompiledStep> compiled = new ArrayList<>();
        for (Step step : program.steps()) {
            compiled.add(
                    fusion().includes(step)
                            ? CompiledStep.NONE
                            : pairSorts
                                    .getOrDefault(step, () -> groups.compile(step))
                                    .get());
            context.endStep(lastReads.get(compiled.size() - 1));
        }
        program.carries().forEach(carry -> carries.add(new MoveLowering(context).carry(carry)));
        context.endBatch();
        return compiled;
    }

    /** The copies that end a run, once {@link #compile} has made them. They share a graph with the last steps, so those do not run until these do. */
    List<CompiledStep> carries() {
        return carries;
    }

    private CompiledStep compile(Step step) {
        return switch (step) {
            case Step.Sort sort -> new SortLowering(context, sort).compile();
            case Step.SortPairs pairs -> SortLowering.pairs(context, pairs);
            case Step.Localize localize -> new SegmentLowering(context).localize(localize);
            case Step.Boundaries boundaries -> new SegmentLowering(context).boundaries(boundaries);
            case Step.Gather gather
            when compactions.hasDone(gather) ->
                new CompiledStep("done with the compaction", CompiledStep.NONE.action());
            case Step.Gather gather -> new MoveLowering(context).gather(gather);
            case Step.Gathers gathers -> new PackedGatherLowering(context, gathers).compile();
            case Step.Spread spread -> new SegmentLowering(context).spread(spread);
            case Quantile quantile -> new QuantileLowering(context).compile(quantile);
            case Step.Extract extract -> new MoveLowering(context).extract(extract);
            case Step.Transpose transpose -> new MoveLowering(context).transpose(transpose);
            case Step.Scatter scatter -> new MoveLowering(context).scatter(scatter);
            case Step.Scan scan -> new ScanLowering(context, scan).compile();
            case Term last -> FormulaLowering.compile(context, last);
            case Step.UserStage stage -> ((UserMethod) stage.code()).onDevice(context, stage);
            case Step.Where where -> compactions.where(where);
            case Step.Search search -> new SearchLowering(context).search(search);
            case Step.Pick pick -> new PickLowering(context).compile(pick);
            case Step.WindowFilter filter -> new WindowLowering(context, filter).compile();
            case Step.RangeSelect select -> LineLowering.ranges(context, select);
            case Check.OfShapes _ -> CompiledStep.NONE;
            case Check.ValidIndices check -> new CheckLowering(context).indices(check);
            case Check.ValidOffsets check -> new CheckLowering(context).offsets(check);
        };
    }
}
