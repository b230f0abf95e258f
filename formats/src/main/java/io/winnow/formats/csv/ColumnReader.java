package io.winnow.formats.csv;

import io.winnow.Backend;
import io.winnow.Column;
import io.winnow.Winnow;
import io.winnow.formats.csv.cell.CellParser;
import io.winnow.formats.csv.cell.CellType;
import io.winnow.formats.csv.cell.DateTimeParser;
import io.winnow.formats.csv.cell.Quantities;
import io.winnow.formats.table.Names;
import io.winnow.formats.table.NaturalOrder;
import io.winnow.formats.table.TableFile;
import io.winnow.formats.table.WrongCall;
import java.io.IOException;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;

/** Turns a column of a CSV file into what a command needs of it: a key to sort or group by, or values. */
final class ColumnReader {
    /** A column that sorts and ties as some cells should, and whether those are text. */
    record Key(Column column, boolean isText) {}

    /** The values in some cells, and how to write others of their kind. */
    record Values(TableFile.Measure measure, Spelling spelling) {}

    private final CsvColumn column;
    private final Backend backend;
    private final Consumer<String> note;

    /**
     * A reader of one column.
     *
     * @param note is told if the cells go as text although some look like values
     */
    ColumnReader(CsvColumn column, Backend backend, Consumer<String> note) {
        this.column = column;
        this.backend = backend;
        this.note = note;
    }

    /**
     * The column as a key.
     *
     * @param sorts whether rows are to be sorted by it
     * @param groups whether rows that tie in it are to make a group
     */
    Key key(boolean sorts, boolean groups) throws IOException {
        Optional<ParsedColumn> parsed = column.declared() == CellType.TEXT ? Optional.empty() : parse(sorts);
        if (parsed.isEmpty()) {
            Cells cells = column.cells();
            return new Key(Cells.withNulls(cells.ranks(backend), cells.emptyOr(column.nullWords())), true);
        }
        ParsedColumn exact = parsed.orElseThrow().withExactOrder(backend);
        if (groups && column.declared() == null) {
            requireOneSpellingEach(exact);
        }
        return new Key(exact.key(), false);
    }

    /** The column as text in its natural order. */
    Key naturalKey() {
        Cells cells = column.cells();
        BitSet nulls = cells.emptyOr(column.nullWords());
        return new Key(NaturalOrder.ranks(cells.count(), row -> nulls.get(row) ? null : cells.get(row)), true);
    }

    Values values() throws IOException {
        TypeInference inference = new TypeInference(column, backend);
        Optional<ParsedColumn> numbers = inference.numbers();
        Optional<ParsedColumn> times = numbers.isEmpty() ? inference.temporal() : Optional.empty();
        if (times.isPresent()) {
            return times(times.get());
        } else if (numbers.isEmpty()) {
            throw misfit(
                    inference
                            .nearMiss(false)
                            .filter(nearest -> nearest.share() > 0)
                            .or(() -> inference.nearMiss(true))
                            .orElseThrow(() -> new WrongCall(
                                    "quantiles need numbers, but --type says otherwise of " + column.name())),
                    "");
        }
        ParsedColumn parsed = numbers.orElseThrow();
        Optional<CellParser.Doubt> doubt = inference.doubtAbout(parsed);
        if (doubt.isPresent()) {
            throw refusal(doubt.orElseThrow());
        }
        OptionalInt spoilt = column.declared() == null ? parsed.firstSpoiltAsDouble() : OptionalInt.empty();
        if (spoilt.isPresent()) {
            throw column.refusal(
                    spoilt.getAsInt(),
                    "would change as a double, and the column is not all integers of 64 bits; give %s to round it"
                            .formatted(column.option(CellType.DECIMAL)));
        }
        return new Values(
                new TableFile.Measure(parsed.values(), false),
                Spelling.number(parsed.parser().option() == CellType.DECIMAL_COMMA ? ',' : '.'));
    }

    private Values times(ParsedColumn parsed) throws IOException {
        // An unknown zone may leave the order certain, but never the values.
        Optional<CellParser.Doubt> doubt = parsed.parser().doubt();
        if (doubt.isPresent()) {
            throw refusal(doubt.get());
        }
        TableFile.Measure counts = new TableFile.Measure(parsed.values(), true);
        if (!(parsed.parser() instanceof DateTimeParser parser)) {
            return new Values(counts, Spelling.clock(ChronoUnit.NANOS));
        } else if (parser.option() == CellType.TIME) {
            return new Values(
                    counts, parser.hasOffsets() ? Spelling.timeInUtc(parser.unit()) : Spelling.clock(parser.unit()));
        } else if (column.cells().anyContains(':')) {
            return new Values(counts, Spelling.dateAndTime(parser.unit(), parser.hasOffsets() ? "Z" : ""));
        }
        long perDay = Duration.ofDays(1).dividedBy(parser.unit().getDuration());
        return new Values(
                new TableFile.Measure(Winnow.compute(counts.values(), units -> units.dividedBy(perDay), backend), true),
                Spelling.date());
    }

    /** The column's values, or nothing if it is text. */
    private Optional<ParsedColumn> parse(boolean sorts) throws IOException {
        TypeInference inference = new TypeInference(column, backend);
        if (column.declared() == null && inference.hasOnlyNulls()) {
            // With no number or date beside them, "None" and "NA" are words.
            return Optional.empty();
        }
        Optional<ParsedColumn> parsed = inference.ordered();
        if (parsed.isEmpty()) {
            requireText(inference, sorts);
            return parsed;
        }
        Optional<CellParser.Doubt> doubt = inference.doubtAbout(parsed.orElseThrow());
        if (doubt.isEmpty()) {
            return parsed;
        } else if (sorts || column.declared() != null) {
            throw refusal(doubt.orElseThrow());
        }
        // Labels such as "500 g" and "2 kg" make the right groups as text.
        return Optional.empty();
    }

    /** No parser suits every cell. If one suits half, the rest are more likely mistakes than the column is text. */
    private void requireText(TypeInference inference, boolean sorts) throws IOException {
        TypeInference.NearMiss nearest = inference.nearMiss(false).orElseThrow();
        List<String> sample = inference.sample();
        String asText = "give " + column.option(CellType.TEXT) + " to sort by code point";
        Optional<String> quantity = sorts ? Quantities.example(sample) : Optional.empty();
        if (column.declared() != null) {
            throw misfit(nearest, "");
        } else if (nearest.share() >= 0.5) {
            throw misfit(nearest, ", as others are; " + asText);
        } else if (quantity.isPresent()) {
            throw column.refusal(
                    column.cells().indexOf(quantity.orElseThrow()),
                    "looks like a date, a time or a quantity, but the column cannot be read as one; write it as in"
                            + " 2024-01-31 13:45 or as plain numbers, or " + asText);
        } else if (nearest.share() > 0 || sample.stream().allMatch(cell -> Character.isDigit(cell.charAt(0)))) {
            note.accept(column.about(
                    nearest.misfit(),
                    "is not %s, so the column is taken as text; %s says so"
                            .formatted(
                                    nearest.share() > 0 ? nearest.parser().noun() : "a number or a date",
                                    column.option(CellType.TEXT))));
        }
    }

    /** 250.1 and 250.10 are one number, but two codes. */
    private void requireOneSpellingEach(ParsedColumn parsed) throws IOException {
        Optional<ParsedColumn.Synonyms> found = parsed.findSynonyms(_ -> true);
        if (found.isPresent()) {
            ParsedColumn.Synonyms synonyms = found.orElseThrow();
            throw column.refusal(
                    synonyms.row(),
                    "has the same value as %s; give %s to keep their groups apart, or %s to join them"
                            .formatted(
                                    Names.shown(column.cells().get(synonyms.firstRow())),
                                    column.option(CellType.TEXT),
                                    column.option(parsed.parser().option())));
        }
    }

    private IOException refusal(CellParser.Doubt doubt) {
        return column.refusal(column.cells().indexOf(doubt.cell()), doubt.reason());
    }

    private IOException misfit(TypeInference.NearMiss nearest, String more) {
        String cell = column.cells().get(nearest.misfit());
        String advice;
        if (cell.matches("(?s)#(?![A-Z/0]+[!?]).+")) {
            // Errors of a spreadsheet, such as #DIV/0!, are cells and not remarks.
            advice = "; if its line is a remark, move it above the header or delete it";
        } else if (cell.chars().noneMatch(Character::isDigit) || cell.startsWith("#")) {
            advice = more + "; if it means no value, give --null " + Names.shown(cell);
        } else {
            advice = more;
        }
        return column.refusal(nearest.misfit(), "is not " + nearest.parser().noun() + advice);
    }
}
