package io.winnow;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the ranks in a column stand for, as a factor's levels do in R. Values that no column can hold, such as text and
 * decimals, are replaced by their {@code INT32} ranks, and {@link Column#asRanks} marks those so that they cannot pass
 * for numbers.
 *
 * <p>Ranks can be sorted, grouped, selected and moved, and what comes out has the same levels. They can be compared
 * with ranks of the same {@code Levels} object, and with no others. An operation that needs numbers, such as a
 * quantile, a sum or arithmetic, takes those that the levels were {@linkplain #ofNumbers given}, or else is refused.
 *
 * {@snippet :
 * Column sizes = Column.of(new int[] {2, 0, 1}).asRanks(Levels.of("shirt sizes"));
 * }
 */
public final class Levels {
    private final String description;
    private final @Nullable Column numbers;

    private final @Nullable List<String> labels;

    /** Whether the labels are all that there can be, as an enum's are, and not just those that some data had. */
    private final boolean isComplete;

    private Levels(String description, @Nullable Column numbers, @Nullable List<String> labels, boolean isComplete) {
        this.isComplete = isComplete;
        this.labels = labels;
        this.description = requireNonNull(description, "description");
        this.numbers = numbers;
    }

    /** New levels that are not numbers. Messages call their column "the ranks of" the description. */
    public static Levels of(String description) {
        return new Levels(description, null, null, false);
    }

    /** New levels in which rank {@code r} stands for {@code labels.get(r)}. They sort in that order, and {@link Column#getString} gives them back. */
    public static Levels ofLabels(String description, List<String> labels) {
        if (new HashSet<>(labels).size() < labels.size()) {
            throw new IllegalArgumentException("the labels of " + description + " must all differ");
        }
        return new Levels(description, null, List.copyOf(labels), true);
    }

    static Levels ofTexts(List<String> distinct) {
        return new Levels("text", null, List.copyOf(distinct), false);
    }

    boolean isComplete() {
        return isComplete;
    }

    /** The label of each rank, if they have labels. */
    public Optional<List<String>> labels() {
        return Optional.ofNullable(labels);
    }

    /** New levels in which rank {@code r} stands for a number whose nearest double is {@code nearest[r]}. */
    public static Levels ofNumbers(String description, double[] nearest) {
        // A flow looks up rank 0 for each null, so there must be one even if the column has nothing but nulls.
        return new Levels(description, Column.of(Arrays.copyOf(nearest, Math.max(1, nearest.length))), null, false);
    }

    /** The number that each rank stands for, if they stand for numbers. */
    @Nullable
    Column numbers() {
        return numbers;
    }

    @Override
    public String toString() {
        return description;
    }
}
