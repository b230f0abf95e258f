package io.winnow.cli;

import io.winnow.Backend;
import io.winnow.Column;
import io.winnow.Flow;
import io.winnow.Node;
import io.winnow.Pipeline;
import io.winnow.Shape;
import io.winnow.Winnow;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A {@code .npy} array as a table whose columns are numbered from 0. A 1-D array is column 0. */
final class NpyTable implements TableFile {
    private final InputFile file;
    private final Request request;
    private final Npy array;
    private final Shape shape;

    NpyTable(InputFile file, Request request) throws IOException {
        this.file = file;
        this.request = request;
        array = Npy.read(file);
        shape = array.column().shape();
    }

    @Override
    public Column key(String name) {
        int column = Integer.parseInt(spelling(name));
        return Winnow.gather(
                array.column(),
                IntStream.range(0, shape.rows())
                        .map(row -> row * shape.columns() + column)
                        .toArray(),
                Backend.CPU);
    }

    @Override
    public Column numbers(String name) {
        return key(name);
    }

    @Override
    public String spelling(String name) {
        if (!name.strip().matches("\\d{1,9}")) {
            throw new WrongCall("the key '" + name + "' must be a column's number from 0, with an optional :desc");
        } else if (Integer.parseInt(name.strip()) >= shape.columns()) {
            throw new WrongCall("column %s is out of range: %s has %d columns, numbered from 0"
                    .formatted(name, file, shape.columns()));
        }
        return name.strip();
    }

    @Override
    public void writeRows(int[] rows, OutputStream out, DoubleConsumer progress) throws IOException {
        Flow flow = new Flow();
        Node taken = flow.output(flow.input("array", array.column()).gatherRows(flow.input("rows", Column.of(rows))));
        try (Pipeline pipeline = flow.compile(Backend.CPU)) {
            pipeline.run(progress);
            array.writeAlike(
                    pipeline.output(taken),
                    array.header().isMatrix() ? List.of(rows.length, shape.columns()) : List.of(rows.length),
                    out);
        }
    }

    void writePositions(Column positions, OutputStream out) throws IOException {
        array.writeAlike(positions, List.of(positions.length()), out);
    }

    /** A matrix of doubles, with NaN for null. */
    @Override
    public void writeSummary(Summary summary, OutputStream out) throws IOException {
        List<Column> columns = Stream.concat(
                        request.groups().stream().map(name -> Winnow.gather(key(name), summary.rows(), Backend.CPU)),
                        summary.results().values().stream())
                .toList();
        double[] cells = IntStream.range(0, summary.length())
                .boxed()
                .flatMapToDouble(row ->
                        columns.stream().mapToDouble(column -> column.isNull(row) ? Double.NaN : column.getDouble(row)))
                .toArray();
        array.writeAlike(Column.of(cells), List.of(summary.length(), columns.size()), out);
    }

    @Override
    public void close() {
        array.close();
    }
}
