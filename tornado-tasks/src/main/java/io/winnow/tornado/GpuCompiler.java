package io.winnow.tornado;

import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.CompiledStep;
import io.winnow.internal.step.Fusion;
import io.winnow.internal.step.Program;
import io.winnow.internal.step.Step;
import io.winnow.tornado.check.CheckLowering;
import io.winnow.tornado.formula.FormulaLowering;
import io.winnow.tornado.move.MoveLowering;
import io.winnow.tornado.move.PackedGatherLowering;
import io.winnow.tornado.runtime.LoweringContext;
import io.winnow.tornado.scan.ScanLowering;
import io.winnow.tornado.segment.SegmentLowering;
import io.winnow.tornado.select.SelectionLowering;
import io.winnow.tornado.sort.PairSort;
import io.winnow.tornado.sort.SortLowering;
import io.winnow.tornado.stage.UserMethod;
import io.winnow.tornado.window.MedianLowering;
import io.winnow.tornado.window.WindowLowering;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Lowers each step of a program to passes, by handing it to its family.
 */
public record GpuCompiler(LoweringContext context) {

    /** Compiles the steps of the context's program, in their order. */
    public List<CompiledStep> compile() {
        Program program = context.program();
        Map<Step, Supplier<CompiledStep>> fused = PairSort.findAll(program, context);
        List<List<Buffer>> lastReads = program.lastReads(Fusion.NONE);
        List<CompiledStep> compiled = new ArrayList<>();
        for (Step step : program.steps()) {
            compiled.add(fused.getOrDefault(step, () -> compile(step)).get());
            context.endStep(lastReads.get(compiled.size() - 1));
        }
        return compiled;
    }

    private CompiledStep compile(Step step) {
        return switch (step) {
            case Step.Sort sort -> new SortLowering(context, sort).compile();
            case Step.Localize localize -> SegmentLowering.localize(context, localize);
            case Step.Gather gather -> new MoveLowering(context).gather(gather);
            case Step.Gathers gathers -> new PackedGatherLowering(context, gathers).compile();
            case Step.Extract extract -> new MoveLowering(context).extract(extract);
            case Step.Scatter scatter -> new MoveLowering(context).scatter(scatter);
            case Step.Scan scan -> new ScanLowering(context, scan).compile();
            case Step.Cast cast -> new FormulaLowering(context).cast(cast);
            case Step.Combine combine -> new FormulaLowering(context).combine(combine);
            case Step.UserStage stage -> ((UserMethod) stage.code()).onDevice(context, stage);
            case Step.Recode recode -> new FormulaLowering(context).recode(recode);
            case Step.Copy(Buffer source, Buffer out) -> new MoveLowering(context).copy(source, out);
            case Step.Fill fill -> new FormulaLowering(context).fill(fill);
            case Step.Sequence sequence -> new FormulaLowering(context).sequence(sequence);
            case Step.Choose choose -> new FormulaLowering(context).choose(choose);
            case Step.Where where -> new SelectionLowering(context).where(where);
            case Step.Search search -> new SelectionLowering(context).search(search);
            case Step.Top top -> new SelectionLowering(context).top(top);
            case Step.WindowFilter filter ->
                MedianLowering.compile(context, filter).orElseGet(() -> new WindowLowering(context, filter).compile());
            case Step.SameLength _ -> CompiledStep.NONE;
            case Step.ValidIndices check -> new CheckLowering(context).indices(check);
            case Step.ValidOffsets check -> new CheckLowering(context).offsets(check);
        };
    }
}
