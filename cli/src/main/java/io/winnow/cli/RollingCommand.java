package io.winnow.cli;

import io.winnow.Backend;
import io.winnow.Column;
import io.winnow.Rolling;
import io.winnow.Tables;
import io.winnow.formats.file.OutputFile;
import io.winnow.formats.table.Names;
import io.winnow.formats.table.TableFile;
import io.winnow.formats.table.WrongCall;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "rolling",
        description =
                "Adds to each row of a table the median, or another quantile, of the rows up to it, as pandas does.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class RollingCommand extends TableCommand {
    @Option(
            names = "--of",
            required = true,
            split = ",",
            paramLabel = "COL",
            description = "Columns of numbers. Nulls and NaN are left out.")
    private List<String> of = new ArrayList<>();

    @Option(names = "--window", required = true, paramLabel = "N", description = "How many rows a window has.")
    private int length;

    @Option(
            names = "--at",
            paramLabel = "Q",
            description = "The quantile, from 0 to 1. The default is 0.5, the median.")
    private String at = "0.5";

    @Option(
            names = "--per",
            split = ",",
            paramLabel = "COL",
            description = "A window holds only rows that agree in these columns.")
    private List<String> per = new ArrayList<>();

    @Option(
            names = "--min-periods",
            paramLabel = "M",
            description = "A window with fewer values gives an empty cell. The default is N.")
    private @Nullable Integer minCount;

    @Option(names = "--center", description = "Put each row in the middle of its window, and not at its end.")
    private boolean centred;

    @Mixin
    private QuantileOptions options;

    private BigDecimal q;
    private Rolling window;

    @Override
    void prepare() {
        q = QuantileOptions.parse(List.of(at)).getFirst();
        Rolling trailing = fromArguments(() ->
                Rolling.quantile(length, q.doubleValue()).withMinCount(Objects.requireNonNullElse(minCount, length)));
        window = centred ? trailing.centred() : trailing;
    }

    @Override
    void run(Job job, OutputFile file, Backend backend) throws IOException {
        TableFile.Request request = request(List.of(), per, of, job);
        try (TableInputs inputs = new TableInputs(job.inputs());
                TableFile table = open(inputs, request, job, backend)) {
            requireDistinct(table, of);
            List<TableFile.Result> results = new ArrayList<>();
            List<String> taken = new ArrayList<>(table.names());
            for (String column : of) {
                TableFile.Measure measure = table.measure(column);
                if (measure.isTime()) {
                    throw new WrongCall(
                            "rolling needs numbers, but %s holds dates or times".formatted(Names.shown(column)));
                }
                String numbers = nameBeside(request.groups(), "the numbers of " + column);
                Column rolled = Tables.rolling(
                        withKeys(table, request, numbers, measure.values()),
                        numbers,
                        window,
                        request.groups(),
                        options.method(),
                        backend,
                        listener());
                taken.add(nameBeside(taken, table.spelling(column) + "_rolling_q" + q.toPlainString()));
                results.add(new TableFile.Result(taken.getLast(), column, rolled));
            }
            write(job, file, stream -> table.writeExtended(results, stream, writing()));
        }
    }
}
