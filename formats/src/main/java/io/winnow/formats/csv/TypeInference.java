package io.winnow.formats.csv;

import static io.winnow.ColumnType.FLOAT64;
import static io.winnow.ColumnType.INT64;
import static io.winnow.ColumnType.UINT64;

import io.winnow.Backend;
import io.winnow.ColumnType;
import io.winnow.formats.csv.cell.CellParser;
import io.winnow.formats.csv.cell.CellType;
import io.winnow.formats.csv.cell.DateTimeParser;
import io.winnow.formats.csv.cell.DurationParser;
import io.winnow.formats.csv.cell.NumberParser;
import java.io.IOException;
import java.util.BitSet;
import java.util.Comparator;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the parser that suits every cell of a column. Where a second suits them too, both are run, and the column is
 * refused if they disagree, so that no guess decides an answer.
 */
final class TypeInference {
    /** What programs write for a missing number or date. In text these are words like any other. */
    private static final List<String> NULL_WORDS =
            List.of("NA", "N/A", "#N/A", "<NA>", "NaN", "-NaN", "+NaN", "NaT", "null", "None", "\\N");

    private static final Pattern DAY_AND_DOT = Pattern.compile("\\D*\\d\\d?\\..*");
    private static final Pattern TIME_RANGE = Pattern.compile("\\d\\d?:\\d\\d\\h*-\\d\\d?:\\d\\d");
    private static final int SAMPLE = 500;

    private final CsvColumn column;
    private final Cells cells;
    private final @Nullable CellType declared;
    private final Backend backend;
    private final BitSet nulls;

    /** The array of the last parser that failed, which the next can use. */
    private long @Nullable [] spare;

    TypeInference(CsvColumn column, Backend backend) {
        this.column = column;
        this.backend = backend;
        cells = column.cells();
        declared = column.declared();
        nulls = cells.emptyOr(
                Stream.concat(NULL_WORDS.stream(), column.nullWords().stream()).toList());
    }

    /** The column as numbers, dates, times or durations whose order is certain, or nothing if no parser suits it. */
    Optional<ParsedColumn> ordered() throws IOException {
        Optional<ParsedColumn> parsed = numbers(false);
        parsed = parsed.isPresent() ? parsed : dates();
        return parsed.isPresent() ? parsed : times(false);
    }

    /** The column as dates, times or durations whose values are certain, or nothing if no parser suits it. */
    Optional<ParsedColumn> temporal() throws IOException {
        Optional<ParsedColumn> parsed = dates();
        return parsed.isPresent() ? parsed : times(true);
    }

    /** The column as numbers whose values are certain, or nothing if no parser suits it. */
    Optional<ParsedColumn> numbers() throws IOException {
        return numbers(true);
    }

    private Optional<ParsedColumn> numbers(boolean valuesMatter) throws IOException {
        List<Character> marks = decimalMarks();
        for (char mark : marks) {
            Optional<ParsedColumn> parsed = firstThatSuits(numberParsers(mark));
            if (parsed.isPresent()) {
                if (mark != marks.getLast() && isMarkInDoubt(valuesMatter)) {
                    requireAgreement(parsed.orElseThrow(), numberParsers(marks.getLast()), valuesMatter);
                }
                return parsed;
            }
        }
        return Optional.empty();
    }

    /**
     * A file with commas between its cells has decimal points, and one with semicolons has decimal commas if it has commas
     * at all. Elsewhere, and beside a number with no mark, 1.234 and 1,234 can each be two numbers.
     */
    private boolean isMarkInDoubt(boolean valuesMatter) {
        char separator = column.separator();
        char mark = cells.anyContains(',') ? ',' : '.';
        if (separator == ',' || !cells.anyContains(mark) || (mark == '.' && separator != ';')) {
            return false;
        }
        return (valuesMatter && !(mark == ',' && separator == ';'))
                || rows().anyMatch(row ->
                        cells.occurrences(row, mark) == 0 && !cells.get(row).equals("0"));
    }

    private Optional<ParsedColumn> dates() throws IOException {
        List<CellType> orders = dateOrders();
        for (int i = 0; i < orders.size(); i++) {
            Optional<ParsedColumn> parsed = firstThatSuits(dateTimeParsers(orders.get(i)));
            if (parsed.isPresent() && parsed.orElseThrow().parser() instanceof DateTimeParser parser) {
                // Where dates are written with dots, the day comes first.
                if (parser.dependsOnOrder() && !rows().allMatch(row -> matches(DAY_AND_DOT, row))) {
                    for (CellType rival : orders.subList(i + 1, orders.size())) {
                        requireAgreement(parsed.orElseThrow(), dateTimeParsers(rival), true);
                    }
                }
                return Optional.of(inLikelyCentury(parsed.orElseThrow(), parser));
            }
        }
        return Optional.empty();
    }

    /**
     * The years 30 to 68 are in this century to POSIX and in the last to Excel. If that changes the order, one reading must
     * keep the dates much closer together than the other, and all the more so if it is the one that puts them in the future.
     */
    private ParsedColumn inLikelyCentury(ParsedColumn later, DateTimeParser parser) throws IOException {
        ParsedColumn earlier =
                firstThatSuits(parser.withEarlierCentury().stream()).orElse(later);
        OptionalInt row = earlier.firstOtherOrder(later, backend);
        if (row.isEmpty() || later.span() <= earlier.span() / 4) {
            return later;
        } else if (earlier.span() <= later.span() * 2 / 3) {
            return earlier;
        }
        throw column.refusal(
                row.getAsInt(), "can be in either of two centuries, which changes the order; write years in full");
    }

    private Optional<ParsedColumn> times(boolean valuesMatter) throws IOException {
        Optional<ParsedColumn> hours = allows(CellType.TIME) && !areTimeRanges()
                ? firstThatSuits(dateTimeParsers(CellType.TIME))
                : Optional.empty();
        // Only a clock of two numbers beside one of three sorts differently as minutes.
        if (!allows(CellType.DURATION) || (hours.isPresent() && !valuesMatter && haveAsManyColonsEach())) {
            return hours;
        }
        DurationParser durations = new DurationParser();
        Optional<ParsedColumn> minutes = parse(durations);
        if (hours.isEmpty() || (minutes.isPresent() && durations.isPlainlyMinutes())) {
            return minutes;
        } else if (minutes.isPresent() && !(haveAsManyColonsEach() && durations.couldBeTimesOfDay())) {
            requireAgreement(hours.orElseThrow(), minutes.orElseThrow(), valuesMatter);
        }
        return hours;
    }

    /** 09:00-10:00 is also a time with an offset, but is more often an hour in a timetable. */
    private boolean areTimeRanges() {
        return declared == null && rows().allMatch(row -> matches(TIME_RANGE, row));
    }

    private boolean haveAsManyColonsEach() {
        IntSummaryStatistics colons =
                rows().map(row -> cells.occurrences(row, ':')).summaryStatistics();
        return colons.getMin() == colons.getMax();
    }

    /** What is in doubt about a parsed column, unless every rival reading gives the same order. */
    Optional<CellParser.Doubt> doubtAbout(ParsedColumn parsed) {
        return parsed.parser()
                .doubt()
                .filter(doubt -> doubt.rivals().isEmpty()
                        || doubt.rivals().stream()
                                .flatMap(rival -> parse(rival).stream())
                                .anyMatch(rival ->
                                        parsed.firstOtherOrder(rival, backend).isPresent()));
    }

    private void requireAgreement(ParsedColumn parsed, Stream<CellParser> rivals, boolean inValue) throws IOException {
        Optional<ParsedColumn> rival = firstThatSuits(rivals);
        if (rival.isPresent()) {
            requireAgreement(parsed, rival.orElseThrow(), inValue);
        }
    }

    private void requireAgreement(ParsedColumn parsed, ParsedColumn rival, boolean inValue) throws IOException {
        OptionalInt row = inValue ? parsed.firstOtherValue(rival) : parsed.firstOtherOrder(rival, backend);
        if (row.isPresent()) {
            throw column.refusal(
                    row.getAsInt(),
                    "can be read in two ways; give %s or %s"
                            .formatted(
                                    column.option(parsed.parser().option()),
                                    column.option(rival.parser().option())));
        }
    }

    /** The decimal marks that the column may have, the likelier first. */
    private List<Character> decimalMarks() {
        return switch (declared) {
            case DECIMAL_POINT -> List.of('.');
            case DECIMAL_COMMA -> List.of(',');
            case INTEGER, DECIMAL -> usualMarks();
            case null -> usualMarks();
            default -> List.of();
        };
    }

    private List<Character> usualMarks() {
        return column.separator() == ';' && cells.anyContains(',') ? List.of(',', '.') : List.of('.', ',');
    }

    /** The orders that the column's dates may have. A short year comes before a slash only if the user says so. */
    private List<CellType> dateOrders() {
        return Stream.of(CellType.DMY, CellType.MDY, CellType.YMD)
                .filter(order -> allows(order) || declared == CellType.DATE)
                .filter(order -> order != CellType.YMD || order == declared || !cells.anyContains('/'))
                .toList();
    }

    private boolean allows(CellType type) {
        return declared == null || declared == type;
    }

    /** Parsers that differ only in what they can hold, the most exact first. */
    private Stream<CellParser> numberParsers(char mark) {
        Stream<ColumnType> types =
                declared == CellType.INTEGER ? Stream.of(INT64, UINT64) : Stream.of(INT64, UINT64, FLOAT64);
        return types.map(type -> new NumberParser(mark, type));
    }

    /** Microseconds reach any year, and nanoseconds only those from 1678 to 2261. */
    private static Stream<CellParser> dateTimeParsers(CellType order) {
        return Stream.of(TimeUnit.MICROSECONDS, TimeUnit.NANOSECONDS).map(unit -> new DateTimeParser(order, unit));
    }

    private Optional<ParsedColumn> firstThatSuits(Stream<CellParser> parsers) {
        return parsers.flatMap(parser -> parse(parser).stream()).findFirst();
    }

    private Optional<ParsedColumn> parse(CellParser parser) {
        // A column of text is told from its first cell, before any memory is taken.
        if (rows().limit(1).anyMatch(row -> parser.parse(cells.get(row)).isEmpty())) {
            return Optional.empty();
        }
        long[] bits = spare != null ? spare : new long[cells.count()];
        spare = bits;
        for (int row = nulls.nextClearBit(0); row < bits.length; row = nulls.nextClearBit(row + 1)) {
            OptionalLong value = parser.parse(cells.get(row));
            if (value.isEmpty()) {
                return Optional.empty();
            }
            bits[row] = value.getAsLong();
        }
        spare = null;
        return Optional.of(new ParsedColumn(parser, cells, nulls, parser.type(), bits));
    }

    /**
     * The parser that comes nearest to suiting a column that none suits.
     *
     * @param share how much of a sample of the cells it reads
     * @param misfit the first row that it does not read
     */
    record NearMiss(CellParser parser, double share, int misfit) {}

    /** The near miss among the parsers that the declared type allows, or among those of them that read numbers. */
    Optional<NearMiss> nearMiss(boolean numbersOnly) {
        Stream<CellParser> numbers = decimalMarks().stream()
                .map(mark -> new NumberParser(mark, declared == CellType.INTEGER ? INT64 : FLOAT64));
        Stream<CellParser> others = Stream.concat(
                Stream.concat(dateOrders().stream(), Stream.of(CellType.TIME).filter(this::allows))
                        .map(order -> new DateTimeParser(order, TimeUnit.MICROSECONDS)),
                declared == CellType.DURATION ? Stream.of(new DurationParser()) : Stream.empty());
        List<String> sample = sample();
        return (numbersOnly ? numbers : Stream.concat(numbers, others))
                .flatMap(parser -> rows().filter(
                                row -> parser.parse(cells.get(row)).isEmpty())
                        .limit(1)
                        .mapToObj(misfit -> new NearMiss(parser, share(parser, sample), misfit)))
                .max(Comparator.comparingDouble(NearMiss::share));
    }

    private static double share(CellParser parser, List<String> sample) {
        return (double) sample.stream()
                        .filter(cell -> parser.parse(cell).isPresent())
                        .count()
                / sample.size();
    }

    /** Some cells that are not null, from all through the column. */
    List<String> sample() {
        int[] seen = {0};
        int stride = (cells.count() - nulls.cardinality()) / SAMPLE + 1;
        return rows().filter(_ -> seen[0]++ % stride == 0).mapToObj(cells::get).toList();
    }

    static boolean isNullWord(String cell) {
        return NULL_WORDS.stream().anyMatch(cell::equalsIgnoreCase);
    }

    boolean hasOnlyNulls() {
        return nulls.cardinality() == cells.count();
    }

    private boolean matches(Pattern pattern, int row) {
        return pattern.matcher(cells.get(row)).matches();
    }

    private IntStream rows() {
        return IntStream.range(0, cells.count()).filter(row -> !nulls.get(row));
    }
}
