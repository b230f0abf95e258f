package io.winnow;

import io.winnow.internal.plan.Planner;
import io.winnow.internal.plan.Selector;
import io.winnow.internal.plan.Value;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.Partition;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * All rows in the stable order of their keys, with a segment for each run of equal keys. Keys are equal where a stable
 * sort ties them: all nulls are, and all NaNs, but not -0.0 and +0.0.
 *
 * {@snippet :
 * Groups airports = airport.groups();
 * flow.output(airports.unique().values());
 * flow.output(airports.of(delay).median(airports.segments()));
 * }
 */
public final class Groups extends Selection {
    private final Node source;
    private final Partition outer;
    private final Buffer heads;
    private final Partition runs;

    /** Gives the first key at some places of the order, if it can do so without their positions. */
    private final Function<Buffer, Optional<Buffer>> keysAt;

    private @Nullable Selection unique;

    Groups(
            Node source,
            Node order,
            Partition outer,
            Buffer heads,
            Partition runs,
            Function<Buffer, Optional<Buffer>> keysAt) {
        super(
                source,
                order,
                new Selector.Kept(
                        order.value().data(),
                        source.flow().planner("groups", source).segments().offsets(heads, runs),
                        null));
        this.source = source;
        this.outer = outer;
        this.heads = heads;
        this.runs = runs;
        this.keysAt = keysAt;
    }

    @Override
    public Segments segments() {
        return Segments.ofFlags(derive("heads", heads)).among(rows());
    }

    /** The {@code INT32} number of rows in each group. */
    public Node counts() {
        return derive(
                "counts", source.flow().planner("counts", source).segments().lengths(heads, runs));
    }

    /**
     * For each row where it stood before the grouping, the value of its group: {@code groups.spread(groups.of(x).mean(groups.segments()))} is as long as {@code x}.
     *
     * @param perGroup one value for each group
     */
    public Node spread(Node perGroup) {
        Value values = source.flow().own(perGroup);
        Value rows = perGroup.planner("spread")
                .spreads()
                .spreadOverGroups(values, positions().value().data(), heads, runs);
        return perGroup.moved(perGroup.node("spread", rows, positions()));
    }

    /** The first row of each group. Its values are the distinct keys, and its segments are those that were grouped. */
    public Selection unique() {
        if (unique == null) {
            Planner planner = source.flow().planner("unique", source);
            Buffer slots = planner.segments().starts(heads, runs);
            Selector.Kept firsts = planner.selector()
                    .kept(
                            planner.moves().move(positions().value().data(), slots),
                            slots,
                            source.value().data(),
                            outer);
            Selection rows = new Selection(source, derive("unique", firsts.positions()), firsts);
            keysAt.apply(slots).ifPresent(keys -> rows.take(source, new Value(keys)));
            unique = rows;
        }
        return unique;
    }
}
