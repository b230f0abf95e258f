package io.winnow.cli;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import io.winnow.Column;
import io.winnow.arrow.ArrowColumns;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import org.apache.arrow.vector.BaseIntVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.Float2Vector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;

/** Writes Arrow's rows as CSV in UTF-8: dates and times as in ISO 8601, bytes in hex, and nulls as empty cells. */
final class ArrowText {
    private final CsvWriter csv;
    private final DictionaryProvider dictionaries;

    ArrowText(OutputStream out, char separator, Schema schema, DictionaryProvider dictionaries) throws IOException {
        this.dictionaries = dictionaries;
        csv = CsvWriter.builder()
                .fieldSeparator(separator)
                .lineDelimiter(LineDelimiter.LF)
                .build(out);
        csv.writeRecord(schema.getFields().stream().map(Field::getName).toList())
                .flush();
    }

    void write(VectorSchemaRoot rows) throws IOException {
        List<IntFunction<String>> columns =
                rows.getFieldVectors().stream().map(this::cells).toList();
        try {
            IntStream.range(0, rows.getRowCount())
                    .forEach(row -> csv.writeRecord(
                            columns.stream().map(column -> column.apply(row)).toList()));
        } catch (UncheckedIOException e) {
            throw Objects.requireNonNull(e.getCause());
        }
        csv.flush();
    }

    private IntFunction<String> cells(FieldVector vector) {
        DictionaryEncoding encoding = vector.getField().getDictionary();
        IntFunction<String> values = values(
                encoding == null
                        ? vector
                        : dictionaries.lookup(encoding.getId()).getVector());
        return row -> vector.isNull(row)
                ? ""
                : values.apply(encoding == null ? row : (int) ((BaseIntVector) vector).getValueAsLong(row));
    }

    private static IntFunction<String> values(FieldVector vector) {
        IntFunction<String> present = switch (vector.getField().getType()) {
            case ArrowType.Int type ->
                counts(vector, n -> type.getIsSigned() ? Long.toString(n) : Long.toUnsignedString(n));
            case ArrowType.Date type ->
                counts(
                        vector,
                        n -> LocalDate.ofEpochDay(
                                        type.getUnit() == DateUnit.DAY
                                                ? n
                                                : Math.floorDiv(
                                                        n, Duration.ofDays(1).toMillis()))
                                .toString());
            case ArrowType.Time type ->
                counts(
                        vector,
                        n -> DateTimeFormatter.ISO_LOCAL_TIME.format(LocalTime.MIDNIGHT.plus(n, unit(type.getUnit()))));
            case ArrowType.Timestamp type ->
                counts(
                        vector,
                        n -> Instant.EPOCH
                                .plus(n, unit(type.getUnit()))
                                .toString()
                                .replace("Z", type.getTimezone() == null ? "" : "Z"));
            default ->
                row -> switch (vector.getObject(row)) {
                    case Short half when vector instanceof Float2Vector -> Float.toString(Float.float16ToFloat(half));
                    case BigDecimal decimal -> decimal.toPlainString();
                    case byte[] bytes -> HexFormat.of().formatHex(bytes);
                    case Object other -> other.toString();
                };
        };
        return row -> vector.isNull(row) ? "" : present.apply(row);
    }

    private static IntFunction<String> counts(FieldVector vector, LongFunction<String> format) {
        Column counts = ArrowColumns.toColumn(vector);
        return row -> format.apply(counts.getLong(row));
    }

    private static ChronoUnit unit(TimeUnit unit) {
        return switch (unit) {
            case SECOND -> ChronoUnit.SECONDS;
            case MILLISECOND -> ChronoUnit.MILLIS;
            case MICROSECOND -> ChronoUnit.MICROS;
            case NANOSECOND -> ChronoUnit.NANOS;
        };
    }
}
