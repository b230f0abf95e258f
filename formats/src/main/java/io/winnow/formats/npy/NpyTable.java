package io.winnow.formats.npy;

import io.winnow.Backend;
import io.winnow.Column;
import io.winnow.Flow;
import io.winnow.Node;
import io.winnow.Pipeline;
import io.winnow.Shape;
import io.winnow.Winnow;
import io.winnow.formats.file.InputFile;
import io.winnow.formats.table.FloatKeys;
import io.winnow.formats.table.TableFile;
import io.winnow.formats.table.WrongCall;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A {@code .npy} array as a table whose columns are numbered from 0. A 1-D array is column 0. */
public final class NpyTable implements TableFile {
    private final InputFile file;
    private final Request request;
    private final Npy array;
    private final Shape shape;

    public NpyTable(InputFile file, Request request) throws IOException {
        this.file = file;
        this.request = request;
        array = Npy.read(file, 2);
        // To the library a plain column is one row, and here each of its elements is one.
        shape = array.header().isMatrix()
                ? array.header().shape()
                : Shape.of(array.column().length(), 1);
        array.column().reshape(shape);
    }

    @Override
    public Column key(String name) {
        return FloatKeys.normalize(numbers(name), request.groups().contains(name));
    }

    @Override
    public Measure measure(String name) {
        return new Measure(numbers(name), false);
    }

    private Column numbers(String name) {
        int column = Integer.parseInt(spelling(name));
        return Winnow.gather(
                array.column(),
                IntStream.range(0, shape.rows())
                        .map(row -> row * shape.columns() + column)
                        .toArray(),
                Backend.CPU);
    }

    @Override
    public List<String> names() {
        return IntStream.range(0, shape.columns()).mapToObj(String::valueOf).toList();
    }

    @Override
    public String spelling(String name) {
        if (!name.strip().matches("\\d{1,9}")) {
            throw new WrongCall("the key '" + name + "' must be a column's number from 0, with an optional :desc");
        } else if (Integer.parseInt(name.strip()) >= shape.columns()) {
            throw new WrongCall("column %s is out of range: %s has %d column%s, numbered from 0"
                    .formatted(name, file, shape.columns(), shape.columns() == 1 ? "" : "s"));
        }
        return name.strip();
    }

    @Override
    public void writeRows(int[] rows, OutputStream out, DoubleConsumer progress) throws IOException {
        Flow flow = new Flow();
        Node taken = flow.output(flow.input("array", array.column()).gatherRows(flow.input("rows", Column.of(rows))));
        try (Pipeline pipeline = flow.compileForOneRun(Backend.CPU)) {
            pipeline.run(progress);
            array.writeAlike(
                    pipeline.output(taken),
                    array.header().isMatrix() ? List.of(rows.length, shape.columns()) : List.of(rows.length),
                    out);
        }
    }

    public void writePositions(Column positions, OutputStream out) throws IOException {
        array.writeAlike(positions, List.of(positions.length()), out);
    }

    @Override
    public void writeExtended(List<Result> added, OutputStream out, DoubleConsumer progress) throws IOException {
        List<Column> columns = Stream.concat(
                        names().stream().map(this::numbers), added.stream().map(Result::values))
                .toList();
        array.writeAlike(NpySummary.matrix(columns, file), List.of(shape.rows(), columns.size()), out);
    }

    @Override
    public void writeSummary(Summary summary, OutputStream out) throws IOException {
        List<Column> columns = Stream.concat(
                        request.groups().stream().map(name -> Winnow.gather(key(name), summary.rows(), Backend.CPU)),
                        summary.results().stream().map(Result::values))
                .toList();
        array.writeAlike(NpySummary.matrix(columns, file), List.of(summary.length(), columns.size()), out);
    }

    @Override
    public void close() {
        array.close();
    }
}
