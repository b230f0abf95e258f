package io.winnow.benchmarks;

import static io.winnow.ColumnType.FLOAT32;
import static io.winnow.ColumnType.INT32;
import static io.winnow.Direction.DESCENDING;
import static io.winnow.Reduction.SUM;

import io.winnow.Backend;
import io.winnow.Groups;
import io.winnow.Node;
import io.winnow.Operator;
import io.winnow.Reduction;
import io.winnow.Segments;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The rows W1 to W13: whole jobs, beside the same in {@code jobs.py}. The CPU gets a quarter of a GPU's elements. */
final class Jobs {
    static final int ROWS = 13;

    private static final int GROUPS = 1000;
    private static final Set<String> IN_CUB = Set.of("sum", "maximum", "running_sum", "filter", "sort", "argsort");

    /** @param peer the job's name in {@code jobs.py}, and the arguments that follow its columns */
    private record Job(String name, List<Data> inputs, Compiled.Work work, List<Object> peer) {
        static Job of(String name, Data input, UnaryOperator<Node> work, Object... peer) {
            return new Job(name, List.of(input), in -> List.of(work.apply(in.getFirst())), List.of(peer));
        }

        static Job of(String name, Data first, Data second, BinaryOperator<Node> work, Object... peer) {
            return new Job(
                    name, List.of(first, second), in -> List.of(work.apply(in.get(0), in.get(1))), List.of(peer));
        }

        Peer in(String library, String function) {
            Object[] words = Stream.of(List.of("whole_job", library, function), inputs, peer.subList(1, peer.size()))
                    .flatMap(List::stream)
                    .toArray();
            return Peer.python(library + (function.equals(peer.getFirst()) ? "" : ", fused"), words)
                    .withBar();
        }

        /** PyTorch and CuPy set the bar. CUB is reported beside them where the job is one of its calls. */
        List<Peer> gpuPeers() {
            String function = peer.getFirst().toString();
            List<Peer> peers = new ArrayList<>(
                    List.of(in("PyTorch"), function.equals("formula") ? in("CuPy", "fused_formula") : in("CuPy")));
            if (IN_CUB.contains(function)) {
                peers.add(
                        Peer.cub("CUB", "whole-job", function, inputs.getFirst().type(), inputs.getFirst()));
            }
            return peers;
        }

        Peer in(String library) {
            return in(library, peer.getFirst().toString());
        }
    }

    private Jobs() {}

    static Stream<Case> onGpu(int row, Backend backend) {
        return jobs(row, 4)
                .map(job -> new Case(
                        "W" + row,
                        job.name,
                        1,
                        0,
                        Pace.GPU,
                        () -> Compiled.on(backend, job.inputs, job.work),
                        job.gpuPeers()));
    }

    static Stream<Case> onCpu(int row, int threads) {
        return jobs(row, 1)
                .map(job -> new Case(
                        "cpu-W" + row,
                        job.name,
                        threads,
                        0,
                        Pace.CPU,
                        () -> Compiled.on(Backend.CPU.withThreads(threads), job.inputs, job.work),
                        job.in("NumPy")));
    }

    /** W5 and W10 on ten times the rows, beside ten times their own times. CuPy and PyTorch do not check these. */
    static Stream<Case> tenfold(Backend backend) {
        return Stream.of(5, 10)
                .flatMap(row -> jobs(row, 40)
                        .map(job -> new Case(
                                "scale",
                                "W%d on ten times the rows".formatted(row),
                                1,
                                0,
                                Pace.GPU,
                                () -> Compiled.on(backend, job.inputs, job.work),
                                new Peer(
                                        "ten times W" + row,
                                        true,
                                        new Peer.Scaled(
                                                onGpu(row, backend).findFirst().orElseThrow(), 10)))));
    }

    /** @param quarters the size, in quarters of that for a GPU */
    private static Stream<Job> jobs(int row, int quarters) {
        int length = GpuWorkloads.KEYS / 4 * quarters;
        int rows = GpuWorkloads.ROWS / 4 * quarters;
        Data floats = Data.keys(FLOAT32, length);
        Data ints = Data.keys(INT32, length);
        Data keys = Data.below(GROUPS, rows, 5);
        Data values = Data.keys(FLOAT32, rows);
        return switch (row) {
            case 1 -> Stream.of(formula("ints", ints, 1_000_000), formula("floats", floats, 1.5));
            case 2 ->
                Stream.of(
                        Job.of("sum of ints", ints, x -> x.reduce(SUM), "sum"),
                        Job.of("maximum of ints", ints, x -> x.reduce(Reduction.MAX), "maximum"),
                        Job.of("maximum of floats", floats, x -> x.reduce(Reduction.MAX), "maximum"));
            case 3 -> Stream.of(Job.of("running sum of ints", ints, x -> x.scan(SUM), "running_sum"));
            case 4 ->
                Stream.of(Job.of(
                        "the floats above 0.5",
                        floats,
                        x -> x.filter(x.apply(Operator.GREATER, 0.5)).values(),
                        "filter"));
            case 5 -> Stream.of(Job.of("the middle float", floats, x -> x.kth((length - 1) / 2), "middle", length));
            case 6 ->
                Stream.of(Job.of(
                        "top 1,000 floats", floats, x -> x.top(1000, DESCENDING).values(), "top", length, 1000));
            case 7 ->
                Stream.of(Job.of(
                        "top 50 of each 50,000 floats",
                        Data.keys(FLOAT32, 256 * quarters * 50_000),
                        x -> x.top(50, DESCENDING, Segments.ofLength(50_000)).values(),
                        "top",
                        50_000,
                        50));
            case 8 ->
                Stream.of(Job.of(
                        "the middle of each 1,024 floats",
                        floats,
                        x -> x.kth(511, Segments.ofLength(1024)),
                        "middle",
                        1024));
            case 9 ->
                Stream.of(Job.of(
                        "sum for each of 1,000 keys",
                        keys,
                        values,
                        byGroup((x, groups) -> x.reduce(SUM, groups)),
                        "group_sums"));
            case 10 ->
                Stream.of(
                        Job.of("median for each of 1,000 keys", keys, values, byGroup(Node::median), "group_medians"));
            case 11 ->
                Stream.of(Job.of(
                        "distinct ints below 1M",
                        Data.below(1_000_000, rows, 6),
                        x -> x.groups().unique().values(),
                        "distinct"));
            case 12 -> Stream.of(Job.of("sort of longs", Data.longs(rows), Node::sort, "sort"));
            case 13 ->
                Stream.of(Job.of(
                        "stable argsort of a short column of floats",
                        Data.keys(FLOAT32, 25_000 * quarters),
                        Node::argsort,
                        "argsort"));
            default -> throw new IllegalArgumentException("there is no row W" + row);
        };
    }

    private static Job formula(String kind, Data first, Number ceiling) {
        Data second = Data.keys(first.type(), first.length(), Data.Spread.UNIFORM, 1);
        BinaryOperator<Node> formula = (x, y) -> {
            Node difference = x.apply(Operator.MINUS, y);
            return difference
                    .apply(Operator.TIMES, difference)
                    .apply(Operator.PLUS, x)
                    .apply(Operator.TIMES, 3)
                    .apply(Operator.MIN, ceiling);
        };
        return Job.of("a formula of five operators on " + kind, first, second, formula, "formula", ceiling);
    }

    private static BinaryOperator<Node> byGroup(BiFunction<Node, Segments, Node> summary) {
        return (keys, values) -> {
            Groups groups = keys.groups();
            return summary.apply(groups.of(values), groups.segments());
        };
    }
}
