package io.winnow.internal.plan;

import static java.util.Objects.requireNonNull;

import io.winnow.Algorithm;
import io.winnow.Direction;
import io.winnow.Nulls;
import io.winnow.Option;
import io.winnow.Positions;
import io.winnow.QuantileMethod;
import io.winnow.RunListener;
import io.winnow.Segments;
import io.winnow.Sortedness;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The options of one call, checked, with defaults for those not given. */
public record Options(
        Direction direction,
        Nulls nulls,
        Segments segments,
        Algorithm algorithm,
        Positions positions,
        QuantileMethod method,
        Sortedness sortedness) {
    public static final List<Class<? extends Option>> OF_SORT =
            List.of(Direction.class, Nulls.class, Segments.class, Algorithm.class);
    public static final List<Class<? extends Option>> OF_SEARCH =
            List.of(Direction.class, Nulls.class, Segments.class, Positions.class, Sortedness.class);
    public static final List<Class<? extends Option>> OF_QUANTILE =
            List.of(Segments.class, Algorithm.class, QuantileMethod.class);
    public static final List<Class<? extends Option>> OF_ROLLING = List.of(Segments.class, QuantileMethod.class);
    public static final List<Class<? extends Option>> OF_SCAN = List.of(Segments.class);

    public static final List<Class<? extends Option>> OF_POSITIONS = List.of(Segments.class, Positions.class);

    public static Options of(String call, List<Class<? extends Option>> kinds, Option... options) {
        Map<Class<?>, Option> given = byKind(options);
        for (Option option : options) {
            if (!kinds.contains(option.getClass())) {
                throw new IllegalArgumentException("%s takes no %s, but was given %s"
                        .formatted(call, option.getClass().getSimpleName(), option));
            }
        }
        return new Options(
                (Direction) given.getOrDefault(Direction.class, Direction.ASCENDING),
                (Nulls) given.getOrDefault(Nulls.class, Nulls.LAST),
                (Segments) given.getOrDefault(Segments.class, Segments.whole()),
                (Algorithm) given.getOrDefault(Algorithm.class, Algorithm.AUTO),
                (Positions) given.getOrDefault(Positions.class, Positions.IN_COLUMN),
                (QuantileMethod) given.getOrDefault(QuantileMethod.class, QuantileMethod.R7),
                (Sortedness) given.getOrDefault(Sortedness.class, Sortedness.CHECKED));
    }

    public static Map<Class<?>, Option> byKind(Option... options) {
        Map<Class<?>, Option> given = new HashMap<>();
        for (Option option : options) {
            Class<?> kind =
                    requireNonNull(option, "option") instanceof RunListener ? RunListener.class : option.getClass();
            Option earlier = given.put(kind, option);
            if (earlier != null) {
                throw new IllegalArgumentException(
                        "give one %s, not both %s and %s".formatted(kind.getSimpleName(), earlier, option));
            }
        }
        return given;
    }
}
