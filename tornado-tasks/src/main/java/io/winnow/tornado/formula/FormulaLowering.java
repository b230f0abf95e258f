package io.winnow.tornado.formula;

import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.CompiledStep;
import io.winnow.internal.step.Fusion;
import io.winnow.internal.step.Program;
import io.winnow.internal.step.Step;
import io.winnow.internal.step.Term;
import io.winnow.tornado.runtime.LoweringContext;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/** Makes the pass of a formula that ends in an element-wise step, and cuts formulas to what a kernel can hold. */
public final class FormulaLowering {
    private static final int CONVERSIONS = 2;

    private FormulaLowering() {}

    public static CompiledStep compile(LoweringContext context, Term last) {
        return store(context, Formula.storing(last, context.fusion()), last.out());
    }

    public static CompiledStep store(LoweringContext context, Formula formula, Buffer out) {
        int groups = out.capacity().length() / Formulas.TILE + 1;
        TornadoNativeArray scratch = formula.needsScratch()
                ? context.scratch(groups * RealOperations.SCRATCH_PER_GROUP, Integer.BYTES)
                : context.unused(Long.BYTES);
        return context.batched(
                "a formula, compiled to one kernel",
                List.of(formula.arguments(context, out.width()).store(context.of(out), scratch)),
                (pass, sizes) -> formula.describe(pass, sizes).runOver(sizes.length(out)));
    }

    /** Returns a fusion in which every formula fits its kernel. From one that does not, the largest operand goes to memory. */
    public static Fusion cut(Program program, Fusion whole) {
        Map<Buffer, Step.Work> fused = new HashMap<>(whole.fused());
        Fusion fusion = new Fusion(fused);
        // Storing a buffer can add a column to an earlier formula that also reads it, so this repeats until nothing
        // changes.
        for (int before = -1; before != fused.size(); ) {
            before = fused.size();
            for (Step step : program.steps()) {
                while (!fits(step, fusion)) {
                    fused.remove(largestOperand(step, fusion));
                }
            }
        }
        return fusion;
    }

    private static boolean fits(Step step, Fusion fusion) {
        if (step instanceof Term term) {
            // A step that is fused may stay a real number, and then needs none of the instructions that would make its
            // bits.
            return Assembler.storing(term, fusion).fitsOneKernel(fusion.includes(term) ? CONVERSIONS : 0);
        } else if (step instanceof Step.Scan || step instanceof Step.Where) {
            return Formula.giving(step.reads().getFirst(), fusion).fitsAnyKernel();
        }
        return true;
    }

    /** A cast that widens is nearly free, so its narrower source is stored in its place. */
    private static Buffer largestOperand(Step step, Fusion fusion) {
        Term largest = step.elementsRead().stream()
                .flatMap(read -> Stream.ofNullable(fusion.definition(read)))
                .max(Comparator.comparingInt(
                        term -> Assembler.storing(term, fusion).size()))
                .orElseThrow();
        return largest instanceof Term.Cast(Buffer source, Buffer out)
                        && source.width() < out.width()
                        && fusion.definition(source) != null
                ? source
                : largest.out();
    }
}
