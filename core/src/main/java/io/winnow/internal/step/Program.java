package io.winnow.internal.step;

import io.winnow.internal.memory.BufferPool;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/**
 * A planned flow: steps in the order to run them.
 *
 * @param carries what is copied from outputs to inputs after the last step
 * @param bufferCount one more than the highest buffer id
 * @param tuning the thresholds that it was planned with, by which a backend also picks its algorithms
 */
public record Program(
        List<Buffer> inputs,
        List<Step> steps,
        List<Buffer> outputs,
        List<Carry> carries,
        int bufferCount,
        Tuning tuning) {
    /** An output that is the next run's input. */
    public record Carry(Buffer output, Buffer input) {}

    /** The inputs, then the outputs. */
    public List<Buffer> ports() {
        return Stream.concat(inputs.stream(), outputs.stream()).toList();
    }

    /** For each buffer that is no input, the step that writes it. */
    public Map<Buffer, Step> definitions() {
        Map<Buffer, Step> definitions = new HashMap<>();
        steps.forEach(step -> step.writes().forEach(out -> definitions.put(out, step)));
        return definitions;
    }

    /** Compiles each step in turn. {@code memory} starts with the inputs and outputs, and before each step it gains that step's intermediates from the pool. */
    public <T> List<CompiledStep> compile(
            Fusion fusion,
            Map<Buffer, T> memory,
            BufferPool<T> pool,
            ToIntFunction<Buffer> lengths,
            Function<Step, CompiledStep> compiler) {
        List<CompiledStep> compiled = new ArrayList<>();
        List<List<Buffer>> lastReads = lastReads(fusion);
        for (Step step : steps) {
            for (Buffer out : fusion.stores(step)) {
                memory.computeIfAbsent(out, _ -> pool.acquire(lengths.applyAsInt(out), out.width()));
            }
            compiled.add(fusion.includes(step) ? CompiledStep.NONE : compiler.apply(step));
            lastReads.get(compiled.size() - 1).forEach(dead -> pool.release(Objects.requireNonNull(memory.get(dead))));
        }
        return compiled;
    }

    /** For each step, the intermediates that no later step reads, whose memory is free once it has run. */
    public List<List<Buffer>> lastReads(Fusion fusion) {
        Set<Buffer> needed = new HashSet<>(inputs);
        needed.addAll(outputs);
        List<List<Buffer>> lastReads = new ArrayList<>();
        for (Step step : steps.reversed()) {
            List<Buffer> last = new ArrayList<>();
            for (Buffer buffer : fusion.needs(step)) {
                if (needed.add(buffer)) {
                    last.add(buffer);
                }
            }
            lastReads.add(last);
        }
        return lastReads.reversed();
    }

    /** A bound on each buffer's length in a run whose inputs have no more than so many elements. */
    public ToIntFunction<Buffer> lengths(int longestInput) {
        int[] lengths = new int[bufferCount];
        inputs.forEach(input -> lengths[input.id()] = Math.min(input.capacity().length(), longestInput));
        for (Step step : steps) {
            long bound = step.longestOutput(read -> lengths[read.id()]);
            step.writes()
                    .forEach(out ->
                            lengths[out.id()] = (int) Math.min(out.capacity().length(), bound));
        }
        return buffer -> lengths[buffer.id()];
    }
}
