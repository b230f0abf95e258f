package io.winnow.cli;

import io.winnow.Backend;
import io.winnow.Key;
import io.winnow.Table;
import io.winnow.Tables;
import io.winnow.formats.file.OutputFile;
import io.winnow.formats.table.Names;
import io.winnow.formats.table.TableFile;
import io.winnow.formats.table.WrongCall;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "top", description = "Keeps the first rows of a table in some order, or those of each group.")
final class TopCommand extends TableCommand {
    @Option(names = "--by", required = true, split = ",", paramLabel = "KEY", description = KEYS)
    private List<String> by = new ArrayList<>();

    @Option(names = "-k", required = true, paramLabel = "K", description = "How many rows to keep.")
    private long k;

    @Option(
            names = "--per",
            split = ",",
            paramLabel = "COL",
            description = "Keep that many of each group of rows that agree in these columns.")
    private List<String> per = new ArrayList<>();

    private List<Names.SortKey> keys = List.of();

    @Override
    void prepare() {
        if (k < 0) {
            throw new WrongCall("-k is " + k + ", but must not be negative");
        }
        keys = by.stream().map(key -> Names.key(key, false)).toList();
    }

    @Override
    void run(Job job, OutputFile file, Backend backend) throws IOException {
        int count = (int) Math.min(k, Integer.MAX_VALUE);
        List<Key> order = keys.stream().map(Names.SortKey::key).toList();
        TableFile.Request request = request(keys, per, List.of(), job);
        try (TableInputs inputs = new TableInputs(job.inputs());
                TableFile table = open(inputs, request, job, backend)) {
            Table columns = keys(table, request);
            int[] best = per.isEmpty()
                    ? Tables.top(columns, count, order, backend, listener())
                    : Tables.top(columns, count, order, request.groups(), backend, listener());
            write(job, file, stream -> table.writeSelection(best, stream, writing()));
        }
    }
}
