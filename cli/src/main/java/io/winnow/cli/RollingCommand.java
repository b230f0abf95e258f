package io.winnow.cli;

import io.winnow.Backend;
import io.winnow.Column;
import io.winnow.Rolling;
import io.winnow.Tables;
import io.winnow.formats.file.InputFile;
import io.winnow.formats.file.OutputFile;
import io.winnow.formats.table.TableFile;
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
            paramLabel = "COL",
            description = "A column of numbers. Nulls and NaN are left out.")
    private String of;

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

    @Override
    void run(Backend backend) throws IOException {
        BigDecimal q = QuantileOptions.parse(List.of(at)).getFirst();
        Rolling trailing = fromArguments(() ->
                Rolling.quantile(length, q.doubleValue()).withMinCount(Objects.requireNonNullElse(minCount, length)));
        Rolling window = centred ? trailing.centred() : trailing;
        TableFile.Request request = new TableFile.Request(List.of(), per, List.of(of));
        OutputFile file = output(out, in);
        try (InputFile input = new InputFile(in);
                TableFile table = open(input, request, backend)) {
            String numbers = nameBeside(per, "the numbers of " + of);
            Column rolled = Tables.rolling(
                    withKeys(table, request, numbers, table.numbers(of)),
                    numbers,
                    window,
                    per,
                    options.method(),
                    backend,
                    listener());
            String name = nameBeside(table.names(), table.spelling(of) + "_rolling_q" + q.toPlainString());
            file.write(stream -> table.writeExtended(name, rolled, stream, writing()));
        }
    }
}
