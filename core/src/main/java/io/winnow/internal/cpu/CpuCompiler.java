package io.winnow.internal.cpu;

import io.winnow.internal.cpu.formula.CpuFormulas;
import io.winnow.internal.cpu.move.CpuMoves;
import io.winnow.internal.cpu.move.FlagColumn;
import io.winnow.internal.cpu.parallel.Workers;
import io.winnow.internal.cpu.scan.CpuScans;
import io.winnow.internal.cpu.select.Compaction;
import io.winnow.internal.cpu.select.CpuPicks;
import io.winnow.internal.cpu.select.CpuQuantiles;
import io.winnow.internal.cpu.select.IntSearch;
import io.winnow.internal.cpu.select.LongSearch;
import io.winnow.internal.cpu.sort.CpuSorts;
import io.winnow.internal.cpu.window.CpuWindows;
import io.winnow.internal.memory.Elements;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.Check;
import io.winnow.internal.step.Checks;
import io.winnow.internal.step.CompiledStep;
import io.winnow.internal.step.Fusion;
import io.winnow.internal.step.Program;
import io.winnow.internal.step.Quantile;
import io.winnow.internal.step.Step;
import io.winnow.internal.step.Term;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToIntFunction;

/**
 * Hands each step to the family that compiles it for the CPU.
 *
 * @param compactions the compaction behind each buffer of kept positions so far. Later gathers by such a buffer read its bits, so it may never be written
 */
public record CpuCompiler(
        Program program,
        Fusion fusion,
        Function<Buffer, MemorySegment> memory,
        ToIntFunction<Buffer> capacities,
        Workers workers,
        Map<Buffer, Compaction> compactions) {

    public CpuCompiler(
            Program program,
            Fusion fusion,
            Function<Buffer, MemorySegment> memory,
            ToIntFunction<Buffer> capacities,
            Workers workers) {
        this(program, fusion, memory, capacities, workers, new HashMap<>());
    }

    public CompiledStep compile(Step step) {
        CpuSegments segments = new CpuSegments(memory, workers);
        CpuSorts sorts = new CpuSorts(memory, workers);
        CpuMoves moves = new CpuMoves(memory, capacities, workers);
        CpuFormulas formulas = new CpuFormulas(fusion, memory, capacities, workers);
        CpuPicks picks = new CpuPicks(fusion, memory, workers);
        return switch (step) {
            case Step.Sort sort -> sorts.sort(sort);
            case Step.SortPairs pairs -> sorts.sortPairs(pairs);
            case Step.Localize localize -> segments.localize(localize);
            case Step.Gather gather -> {
                Compaction kept = compactions.get(gather.indices());
                yield kept != null && kept.canGatherByBits(gather) ? kept.gather(gather) : moves.gather(gather);
            }
            case Step.Gathers gathers -> moves.gathers(gathers);
            case Step.Spread spread -> moves.spread(spread);
            case Quantile quantile -> CpuQuantiles.compile(quantile, memory, workers);
            case Step.Extract extract -> moves.extract(extract);
            case Step.Transpose transpose -> moves.transpose(transpose);
            case Step.Scatter scatter -> moves.scatter(scatter);
            case Step.Scan scan -> formulas.inEachRun(new CpuScans(formulas, memory, capacities, workers).scan(scan));
            case Term last -> formulas.inEachRun(formulas.formula(last));
            case Step.UserStage stage ->
                stage.code().onHost(stage, stage.sources().stream().map(memory).toList(), of(stage.out()), workers);
            case Step.Boundaries boundaries -> segments.boundaries(boundaries);
            case Step.Where where -> {
                Compaction compaction = new Compaction(
                        where,
                        new FlagColumn(where.flags(), capacities.applyAsInt(where.flags()), formulas, workers),
                        memory);
                compactions.put(where.out(), compaction);
                yield formulas.inEachRun(compaction.compile(program));
            }
            case Step.Search search ->
                search.sorted().width() == Long.BYTES
                        ? LongSearch.compile(search, memory, workers)
                        : IntSearch.compile(search, memory, workers);
            case Step.Top top -> picks.top(top);
            case Step.Select select -> picks.select(select);
            case Step.WindowFilter filter -> new CpuWindows(memory, workers).filter(filter);
            case Step.RangeSelect select -> new CpuWindows(memory, workers).select(select);
            case Check.OfShapes _ -> CompiledStep.NONE;
            case Check.ValidIndices check -> validIndices(check);
            case Check.ValidOffsets check -> validOffsets(check);
        };
    }

    public CompiledStep carries() {
        return new CompiledStep("copy", sizes -> {
            for (Program.Carry carry : program.carries()) {
                workers.split(
                        sizes.length(carry.output()),
                        (_, from, to) -> Elements.copy(
                                of(carry.output()),
                                from,
                                of(carry.input()),
                                from,
                                to - from,
                                carry.input().width()));
            }
        });
    }

    private CompiledStep validIndices(Check.ValidIndices check) {
        MemorySegment indices = of(check.indices());
        return new CompiledStep("indices in range", sizes -> {
            if (!check.holdsUnread(sizes)) {
                Checks.indices(check, indices, sizes);
            }
        });
    }

    private CompiledStep validOffsets(Check.ValidOffsets check) {
        MemorySegment offsets = of(check.offsets());
        return new CompiledStep("offsets in order and in range", sizes -> Checks.offsets(check, offsets, sizes));
    }

    private MemorySegment of(Buffer buffer) {
        return memory.apply(buffer);
    }
}
