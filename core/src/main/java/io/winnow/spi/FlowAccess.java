package io.winnow.spi;

import io.winnow.ColumnType;
import io.winnow.Flow;
import io.winnow.Node;
import io.winnow.Option;
import io.winnow.Reduction;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.Program;
import io.winnow.internal.step.Step;
import io.winnow.internal.step.Tuning;
import io.winnow.internal.step.UserCode;
import java.lang.foreign.MemorySegment;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the TornadoVM and Spark modules need of a {@link Flow} beyond the public API. */
public abstract class FlowAccess {
    private static volatile @Nullable FlowAccess access;

    /** {@link Flow} makes the one instance as it is initialised. */
    protected FlowAccess() {}

    public static void install(FlowAccess only) {
        access = only;
    }

    /** There is an instance once any flow has been made. */
    public static FlowAccess access() {
        return Objects.requireNonNull(access);
    }

    /** The steps that some outputs need for their values, with no account of nulls. */
    public abstract Program program(Flow flow, Collection<Node> outputs);

    /** Replaces the thresholds that a flow is compiled with, as tests do to force each path on a small input. */
    public abstract void tune(Flow flow, Tuning tuning);

    public abstract Buffer input(Node node);

    /**
     * An exclusive scan or a reduce by {@code MIN} or {@code MAX}, for a column that is not empty and an output that cannot hold
     * nulls.
     *
     * @param ofNoValues gives the result for no values, and is asked only if there can be one
     */
    public abstract Node extreme(
            Node values, Reduction reduction, Step.Scan.Form form, Supplier<Number> ofNoValues, Option... options);

    public abstract Buffer output(Node node);

    /** The values of the inputs that the planner made for constant offsets and flags. */
    public abstract Map<Buffer, MemorySegment> constants(Flow flow);

    /**
     * Empty if each row of a node depends on the same row of the inputs alone, so that it is the same however the rows
     * are divided into batches. Otherwise the user's earliest operation that looks at other rows, such as "sort" or
     * "reduce SUM". A user's own stage counts as working row by row.
     */
    public abstract Optional<String> operationAcrossRows(Node node);

    /** The other parameters are those of {@link Step.UserStage}. */
    public abstract Node addStage(
            String name, UserCode code, List<Node> sources, Node like, boolean ownLengths, ColumnType type);
}
