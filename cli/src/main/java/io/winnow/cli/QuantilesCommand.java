package io.winnow.cli;

import io.winnow.Backend;
import io.winnow.Column;
import io.winnow.SortedGroups;
import io.winnow.Table;
import io.winnow.Tables;
import io.winnow.formats.file.InputFile;
import io.winnow.formats.file.OutputFile;
import io.winnow.formats.table.TableFile;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "quantiles", description = "Writes quantiles of a column, in one row or in one for each group.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class QuantilesCommand extends TableCommand {
    @Option(
            names = "--of",
            required = true,
            paramLabel = "COL",
            description = "A column of numbers. Nulls and NaN are left out.")
    private String of;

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

    @Override
    void run(Backend backend) throws IOException {
        List<BigDecimal> quantiles = QuantileOptions.parse(at);
        TableFile.Request request = new TableFile.Request(List.of(), per, List.of(of));
        OutputFile file = output(out, in);
        try (InputFile input = new InputFile(in);
                TableFile table = open(input, request, backend)) {
            String numbers = nameBeside(per, "the numbers of " + of);
            Table columns = withKeys(table, request, numbers, table.numbers(of));
            SortedGroups groups = Tables.sortedGroups(columns, numbers, per, options.method(), backend, listener());
            List<String> groupNames = per.stream().map(table::spelling).toList();
            SequencedMap<String, Column> named = new LinkedHashMap<>();
            for (BigDecimal q : quantiles) {
                String name = nameBeside(groupNames, table.spelling(of) + "_q" + q.toPlainString());
                named.put(name, groups.values().exactQuantile(q.doubleValue()));
            }
            file.write(stream ->
                    table.writeSummary(new TableFile.Summary(groups.firstRows().toIntArray(), named), stream));
        }
    }
}
