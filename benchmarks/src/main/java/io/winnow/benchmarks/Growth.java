package io.winnow.benchmarks;

import io.winnow.Backend;
import io.winnow.ColumnType;
import io.winnow.Rolling;
import io.winnow.Window;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The cases of the {@link Sweep} that are held against a smaller or larger form of themselves. */
record Growth(String id, Backend backend, int length) {
    /** Each window lies just inside or just past a change of method on some backend. */
    private static final List<Integer> SIDES = List.of(3, 5, 7, 9, 11, 15, 17, 31);

    private static final List<Integer> WIDTHS = List.of(9, 31, 33, 101, 191, 193, 225, 227, 1001);

    Stream<Case> cases() {
        return Stream.of(
                        Stream.of(
                                within(quantiles(1000), "twice 10 quantiles", quantiles(10), 2),
                                within(planning(3000), "ten times 300 columns", planning(300), 10)),
                        eachWithinTwiceTheNext(squares()),
                        eachWithinTwiceTheNext(lines()),
                        eachWithinTwiceTheNext(rollings()))
                .flatMap(cases -> cases);
    }

    Stream<Case> yardsticks() {
        return Stream.of(
                quantiles(10),
                planning(300),
                squares().getLast(),
                lines().getLast(),
                rollings().getLast());
    }

    private static Stream<Case> eachWithinTwiceTheNext(List<Case> windows) {
        return IntStream.range(1, windows.size())
                .mapToObj(next -> within(windows.get(next - 1), "twice the next window", windows.get(next), 2));
    }

    private static Case within(Case timed, String limit, Case other, int factor) {
        return timed.as(timed.id(), timed.name(), new Peer(limit, true, new Peer.Scaled(other, factor)));
    }

    private Case quantiles(int count) {
        return compiled(
                count + " quantiles",
                Data.keys(ColumnType.FLOAT32, length),
                in -> List.of(in.getFirst()
                        .quantiles(IntStream.range(0, count)
                                .mapToDouble(q -> (q + 0.5) / count)
                                .toArray())));
    }

    /** It builds and compiles a flow that sorts so many short columns by the first, and does not run that. */
    private Case planning(int count) {
        List<Data> columns = Collections.nCopies(count, Data.keys(ColumnType.INT32, 100));
        return of(
                "planning %d columns".formatted(count),
                () -> Contender.of(() -> new Compiled(Backend.CPU, columns, Compiled.sortByFirst()).close(), () -> 0));
    }

    private List<Case> squares() {
        return SIDES.stream()
                .map(side -> median(Data.image(length / 10_000, 1000), side, side))
                .toList();
    }

    private List<Case> lines() {
        return WIDTHS.stream()
                .map(width -> median(Data.image(1, length / 10), 1, width))
                .toList();
    }

    private List<Case> rollings() {
        return WIDTHS.stream()
                .map(width -> compiled(
                        "window median: rolling " + width,
                        Data.keys(ColumnType.FLOAT32, length / 10),
                        in -> List.of(in.getFirst().rolling(Rolling.median(width)))))
                .toList();
    }

    private Case median(Data image, int rows, int columns) {
        return compiled(
                "window median: %dx%d".formatted(rows, columns),
                image,
                in -> List.of(in.getFirst().rankFilter(Window.median(rows, columns))));
    }

    private Case compiled(String name, Data input, Compiled.Work work) {
        return of(name, () -> Compiled.on(backend, List.of(input), work));
    }

    private Case of(String name, Supplier<Contender> winnow) {
        return new Case(id, name, 1, 0, Pace.GLANCE, winnow);
    }
}
