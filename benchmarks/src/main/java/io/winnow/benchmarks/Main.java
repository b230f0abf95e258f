package io.winnow.benchmarks;

import io.winnow.Backend;
import io.winnow.Device;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** {@code scripts/bench}. The rows for a GPU need one, and the rows for the CPU always use the CPU. */
@Command(name = "bench", description = "Times Winnow beside its peers, and checks that their outputs agree.")
public final class Main implements Callable<Integer> {
    @CommandLine.Option(names = "--backend", paramLabel = "NAME", description = "The backend of the rows for a GPU.")
    private @Nullable String backendName;

    @CommandLine.Option(names = "--quick", description = "Shorter runs, all in one JVM.")
    private boolean quick;

    @CommandLine.Option(
            names = "--only",
            paramLabel = "ID",
            split = ",",
            description = "Rows, such as G1 or C4; or gpu, cpu, jobs, cpu-jobs, filters or cpu-filters.")
    private @Nullable List<String> only;

    @CommandLine.Option(
            names = "--cases",
            paramLabel = "REGEX",
            description = "Only the cases whose names hold a match.")
    private Pattern cases = Pattern.compile("");

    @CommandLine.Option(names = "--json", paramLabel = "FILE", description = "Also write the rows to this file.")
    private @Nullable Path json;

    @CommandLine.Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this and exit.")
    @SuppressWarnings("UnusedVariable") // picocli reads it.
    private boolean help;

    private Main() {}

    public static void main(String[] args) {
        System.exit(new CommandLine(new Main())
                .setExecutionExceptionHandler((thrown, _, _) -> {
                    System.err.println("bench: " + reasons(thrown));
                    return thrown instanceof IllegalArgumentException ? 2 : 1;
                })
                .execute(args));
    }

    /** JMH holds what a contender threw as a suppressed exception. */
    private static String reasons(Throwable thrown) {
        return Stream.concat(Stream.ofNullable(thrown.getCause()), Stream.of(thrown.getSuppressed()))
                .limit(1)
                .map(cause -> ": " + reasons(cause))
                .collect(
                        Collectors.joining("", Objects.requireNonNullElse(thrown.getMessage(), thrown.toString()), ""));
    }

    @Override
    public Integer call() throws IOException {
        List<Catalogue.Entry> entries = Catalogue.select(Objects.requireNonNullElse(only, List.of("gpu", "cpu")));
        if (json != null
                && (Files.isDirectory(json)
                        || !Files.isDirectory(json.toAbsolutePath().resolveSibling("")))) {
            throw new IllegalArgumentException("--json needs a file in a folder that exists, not " + json);
        }
        Device device = (backendName == null ? Backend.configured() : Backend.named(backendName)).device();
        System.out.printf(
                "%s: %s; Java %s%n%s%n", device.backend(), device.description(), Runtime.version(), Row.HEADER);
        List<Row> rows = new ArrayList<>();
        try (Programs programs = new Programs()) {
            Referee referee = new Referee(device.backend(), quick, programs);
            for (Catalogue.Entry entry : entries) {
                if (entry.onGpu() && !device.gpu()) {
                    System.out.printf("%-11s not run: it needs a GPU%n", entry.id());
                    continue;
                }
                for (Case workload : entry.cases()
                        .apply(device.backend())
                        .filter(one -> cases.matcher(one.name()).find())
                        .toList()) {
                    rows.addAll(report(referee, workload, entry.onGpu()));
                }
            }
        }
        if (json != null) {
            Files.writeString(json, Row.toJson(rows));
        }
        return 0;
    }

    private static List<Row> report(Referee referee, Case workload, boolean onGpu) throws IOException {
        List<Row> rows = referee.compare(workload);
        OptionalDouble floor = referee.floorMillis(workload, onGpu);
        rows.stream().filter(row -> !Sweep.passes(row)).forEach(row -> System.out.println(row.format(floor)));
        Map<Measurement.Fact, Double> facts = referee.winnow(workload).facts();
        if (workload.pace() == Pace.COLD) {
            System.out.printf(
                    Locale.ROOT,
                    "%11s ready %.0f ms after the JVM's launch%n",
                    "",
                    facts.get(Measurement.Fact.READY_MILLIS));
        } else if (List.of("G4", "G5", "W5", "W10", "scale").contains(workload.id())) {
            System.out.printf(
                    Locale.ROOT,
                    "%11s %.0f bytes of scratch on the device%n",
                    "",
                    facts.get(Measurement.Fact.SCRATCH_BYTES));
        }
        return rows;
    }
}
