package io.winnow.cli;

import io.winnow.Backend;
import io.winnow.SortedGroups;
import io.winnow.Tables;
import io.winnow.formats.file.OutputFile;
import io.winnow.formats.table.TableFile;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "quantiles", description = "Writes quantiles of some columns, in one row or in one for each group.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class QuantilesCommand extends TableCommand {
    @Option(
            names = "--of",
            required = true,
            split = ",",
            paramLabel = "COL",
            description = "Columns of numbers, dates, times or durations. Nulls and NaN are left out.")
    private List<String> of = new ArrayList<>();

    @Option(
            names = "--at",
            required = true,
            split = ",",
            paramLabel = "Q",
            description = "Quantiles from 0 to 1: 0.5 is the median.")
    private List<String> at = new ArrayList<>();

    @Option(
            names = "--per",
            split = ",",
            paramLabel = "COL",
            description = "One row for each group of rows that agree in these columns.")
    private List<String> per = new ArrayList<>();

    @Mixin
    private QuantileOptions options;

    private List<BigDecimal> quantiles = List.of();

    @Override
    void prepare() {
        quantiles = QuantileOptions.parse(at);
    }

    @Override
    void run(Job job, OutputFile file, Backend backend) throws IOException {
        TableFile.Request request = request(List.of(), per, of, job);
        try (TableInputs inputs = new TableInputs(job.inputs());
                TableFile table = open(inputs, request, job, backend)) {
            requireDistinct(table, of);
            List<TableFile.Result> results = new ArrayList<>();
            List<String> taken = new ArrayList<>(
                    request.groups().stream().map(table::spelling).toList());
            int[] firstRows = {};
            for (String column : of) {
                TableFile.Measure measure = table.measure(column);
                String values = nameBeside(request.groups(), "the numbers of " + column);
                SortedGroups groups = Tables.sortedGroups(
                        withKeys(table, request, values, measure.values()),
                        values,
                        request.groups(),
                        options.method(),
                        backend,
                        listener());
                firstRows = groups.firstRows().toIntArray();
                for (BigDecimal q : quantiles) {
                    taken.add(nameBeside(taken, table.spelling(column) + "_q" + q.toPlainString()));
                    results.add(new TableFile.Result(
                            taken.getLast(),
                            column,
                            measure.isTime()
                                    ? groups.values().wholeQuantile(q.doubleValue())
                                    : groups.values().exactQuantile(q.doubleValue())));
                }
            }
            TableFile.Summary summary = new TableFile.Summary(firstRows, results);
            write(job, file, stream -> table.writeSummary(summary, stream));
        }
    }
}
