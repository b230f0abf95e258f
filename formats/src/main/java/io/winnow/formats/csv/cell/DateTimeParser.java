package io.winnow.formats.csv.cell;

import io.winnow.ColumnType;
import io.winnow.formats.table.Names;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.SequencedMap;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Dates with an optional time, or times alone, as counts of a unit since 1970. A cell is cut into its {@link Clock} and the
 * text round it. That text repeats from row to row, so each distinct one is parsed once.
 */
public final class DateTimeParser implements CellParser {
    /** POSIX takes a year of two digits to be from 1969 to 2068. */
    private static final int POSIX_FIRST_YEAR = 1969;

    /** Excel takes it to be from 1930 to 2029. */
    private static final int EXCEL_FIRST_YEAR = 1930;

    private static final int MOST_CACHED = 1 << 16;
    private static final String NO_ZONE = "";
    private static final String KNOWN_OFFSET = "offset";
    private static final Pattern BEFORE_CLOCK = Pattern.compile("(?<=\\d)(?:[Tt:_]|,?\\h+(?:at\\h+)?)$");
    private static final Pattern AFTER_CLOCK = Pattern.compile("""
        (?x) (?:\\h*(?<half>[AaPp])\\.?[Mm]\\b\\.?)?
        (?<year>\\h+\\d{4}(?=\\h|$))?                       # as in Mon Jul 1 10:00:00 2024
        (?:\\h*(?:(?<utc>(?i:z|utc|gmt))|(?<zone>[A-Z]{1,4}T))\\b)?
        (?:\\h*(?<offset>[+-]\\d[\\d:]*) (?:\\h*(?:UTC|[A-Z]{1,4}T|\\(.*\\)|\\[.*]))?)?
        ,?(?<date>\\h.*)?
        """);

    /**
     * What a cell says apart from its clock.
     *
     * @param half 0 for a.m., 12 for p.m., or null on a clock of 24 hours
     */
    private record Surroundings(LocalDate day, @Nullable Integer half, ZoneOffset offset) {}

    private final CellType order;
    private final TimeUnit unit;
    private final int firstYear;
    private final ZoneOffset assumedOffset;
    private final Map<String, Optional<Surroundings>> cache = new HashMap<>();
    private final SequencedMap<String, String> firstCellByZone = new LinkedHashMap<>();
    private boolean dependsOnOrder;
    private boolean dependsOnCentury;

    /**
     * A parser for one column.
     *
     * @param order {@code DMY}, {@code MDY} or {@code YMD}, or {@code TIME} for times alone
     */
    public DateTimeParser(CellType order, TimeUnit unit) {
        this(order, unit, POSIX_FIRST_YEAR, ZoneOffset.UTC);
    }

    private DateTimeParser(CellType order, TimeUnit unit, int firstYear, ZoneOffset assumedOffset) {
        this.order = order;
        this.unit = unit;
        this.firstYear = firstYear;
        this.assumedOffset = assumedOffset;
    }

    @Override
    public String noun() {
        return order == CellType.TIME ? "a time" : "a date";
    }

    @Override
    public CellType option() {
        return order;
    }

    @Override
    public ColumnType type() {
        return ColumnType.INT64;
    }

    public ChronoUnit unit() {
        return unit.toChronoUnit();
    }

    /** Whether the cells have offsets, so that their values are in UTC. */
    public boolean hasOffsets() {
        return firstCellByZone.containsKey(KNOWN_OFFSET);
    }

    /** Whether another order of day, month and year could have read some cell otherwise. */
    public boolean dependsOnOrder() {
        return dependsOnOrder;
    }

    /** A parser that takes short years as Excel does, if some cell had one. */
    public Optional<CellParser> withEarlierCentury() {
        return dependsOnCentury
                ? Optional.of(new DateTimeParser(order, unit, EXCEL_FIRST_YEAR, assumedOffset))
                : Optional.empty();
    }

    @Override
    public OptionalLong parse(String cell) {
        int from = clockStart(cell);
        int to = clockEnd(cell, from);
        if (cache.size() == MOST_CACHED) {
            cache.clear();
        }
        String key = from == to ? cell : cell.substring(0, from) + '\0' + cell.substring(to);
        Optional<Surroundings> surroundings = cache.computeIfAbsent(key, _ -> surroundings(cell, from, to));
        if (surroundings.isEmpty()) {
            return OptionalLong.empty();
        }
        Surroundings known = surroundings.orElseThrow();
        Duration time = from == to ? Duration.ZERO : time(cell.substring(from, to), known);
        return time == null ? OptionalLong.empty() : count(known, time);
    }

    /** Where the digits before the clock's first colon start, or the cell's length if it has no clock. */
    private static int clockStart(String cell) {
        int colon = cell.indexOf(':');
        if (colon < 0) {
            return cell.length();
        }
        int start = colon;
        while (start > 0 && Character.isDigit(cell.charAt(start - 1))) {
            start--;
        }
        // Web servers put a colon between the year and the hour: 10/Oct/2000:13:55:36.
        return start > 0 && colon - start == 4 ? colon + 1 : start;
    }

    private static int clockEnd(String cell, int start) {
        int end = start;
        for (int i = start; i < cell.length(); i++) {
            char c = cell.charAt(i);
            if (Character.isDigit(c)) {
                end = i + 1;
            } else if (c != ':' && c != '.' && c != ',') {
                break;
            }
        }
        return end;
    }

    private Optional<Surroundings> surroundings(String cell, int from, int to) {
        Matcher after = AFTER_CLOCK.matcher(cell.substring(to));
        if (cell.chars().noneMatch(Character::isDigit) || !after.matches()) {
            return Optional.empty();
        }
        String date = (BEFORE_CLOCK.matcher(cell.substring(0, from)).replaceFirst("")
                        + Objects.requireNonNullElse(after.group("year"), "")
                        + Objects.requireNonNullElse(after.group("date"), ""))
                .strip();
        Optional<LocalDate> day =
                order == CellType.TIME ? Optional.of(LocalDate.EPOCH).filter(_ -> date.isEmpty()) : day(date);
        String given = after.group("offset") == null && after.group("utc") != null ? "Z" : after.group("offset");
        String zone = given != null ? KNOWN_OFFSET : Objects.requireNonNullElse(after.group("zone"), NO_ZONE);
        firstCellByZone.putIfAbsent(zone, cell);
        String half = after.group("half");
        try {
            ZoneOffset offset = given == null ? assumedOffset : ZoneOffset.of(given);
            return day.map(known ->
                    new Surroundings(known, half == null ? null : half.equalsIgnoreCase("p") ? 12 : 0, offset));
        } catch (DateTimeException _) {
            return Optional.empty();
        }
    }

    private Optional<LocalDate> day(String date) {
        return DateSpelling.parse(date, order, firstYear).map(match -> {
            dependsOnOrder |= match.spelling().order() != null;
            dependsOnCentury |= match.spelling().hasShortYear();
            return match.day();
        });
    }

    /** The time since midnight, or null if there is no such time. A time alone may pass 24 hours, as in a timetable. */
    private @Nullable Duration time(String clock, Surroundings surroundings) {
        Duration time = Clock.HOURS_MINUTES.orLonger(clock).parse(clock).orElse(null);
        if (time == null) {
            return null;
        } else if (surroundings.half != null) {
            long hour = time.toHours();
            return hour > 12 ? null : time.plusHours(surroundings.half - (hour == 12 ? 12 : 0));
        }
        return time.toHours() > 24 && order != CellType.TIME ? null : time;
    }

    private OptionalLong count(Surroundings surroundings, Duration time) {
        long nanosPerUnit = unit.toNanos(1);
        if (time.toNanosPart() % nanosPerUnit != 0) {
            return OptionalLong.empty();
        }
        long seconds = TimeUnit.DAYS.toSeconds(surroundings.day.toEpochDay())
                + time.toSeconds()
                - surroundings.offset.getTotalSeconds();
        try {
            return OptionalLong.of(Math.addExact(
                    Math.multiplyExact(seconds, unit.convert(1, TimeUnit.SECONDS)), time.toNanosPart() / nanosPerUnit));
        } catch (ArithmeticException _) {
            return OptionalLong.empty();
        }
    }

    /** A time without an offset could be in any zone, and a name such as IST or CST stands for several. */
    @Override
    public Optional<Doubt> doubt() {
        if (firstCellByZone.size() < 2) {
            return Optional.empty();
        }
        boolean oneUnknownZone = firstCellByZone.size() == 2 && firstCellByZone.containsKey(KNOWN_OFFSET);
        return Optional.of(new Doubt(
                firstCellByZone.lastEntry().getValue(),
                "cannot be compared with %s, since they do not both have an offset such as +02:00; add one to each"
                        .formatted(Names.shown(firstCellByZone.firstEntry().getValue())),
                oneUnknownZone
                        ? List.of(
                                new DateTimeParser(order, unit, firstYear, ZoneOffset.MIN),
                                new DateTimeParser(order, unit, firstYear, ZoneOffset.MAX))
                        : List.of()));
    }
}
