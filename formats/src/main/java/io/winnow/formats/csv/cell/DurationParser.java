package io.winnow.formats.csv.cell;

import io.winnow.ColumnType;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Lengths of time, in nanoseconds: {@code 58:30} as minutes and seconds, {@code 1:02:03}, {@code 2 days, 1:02:03},
 * {@code 1h 30m} and {@code PT1H30M}.
 */
public final class DurationParser implements CellParser {
    private static final Map<String, ChronoUnit> UNITS = Map.of(
            "w", ChronoUnit.WEEKS,
            "d", ChronoUnit.DAYS,
            "h", ChronoUnit.HOURS,
            "m", ChronoUnit.MINUTES,
            "s", ChronoUnit.SECONDS,
            "ms", ChronoUnit.MILLIS,
            "us", ChronoUnit.MICROS,
            "ns", ChronoUnit.NANOS);

    private final Matcher term = Pattern.compile("""
        (?x) (?<count>\\d{1,18}(?:\\.\\d{1,9})?) \\h?
        (?<unit>[mun]s | w(?:eeks?)? | d(?:ays?)? | h(?:ours?|rs?)? | m(?:in(?:ute)?s?)? | s(?:ec(?:ond)?s?)?)
        (?!\\p{L}) ,?\\h*\\+?
        """).matcher("");

    private boolean hasTooManyMinutesForHours;
    private boolean hasLongHours;

    @Override
    public String noun() {
        return "a duration";
    }

    @Override
    public CellType option() {
        return CellType.DURATION;
    }

    @Override
    public ColumnType type() {
        return ColumnType.INT64;
    }

    /**
     * Whether cells of two numbers are plainly minutes and seconds. They are if one, such as {@code 58:30}, is no time of
     * day, and no cell shows that the column counts hours past a day.
     */
    public boolean isPlainlyMinutes() {
        return hasTooManyMinutesForHours && !hasLongHours;
    }

    /** Whether no cell of two numbers starts with more than the 24 hours of a day. */
    public boolean couldBeTimesOfDay() {
        return !hasTooManyMinutesForHours;
    }

    @Override
    public OptionalLong parse(String cell) {
        try {
            Optional<Duration> length = cell.startsWith("P") ? Optional.of(Duration.parse(cell)) : sumOfTerms(cell);
            return length.isPresent() ? OptionalLong.of(length.orElseThrow().toNanos()) : OptionalLong.empty();
        } catch (DateTimeParseException | ArithmeticException _) {
            return OptionalLong.empty();
        }
    }

    private Optional<Duration> sumOfTerms(String cell) {
        int sign = cell.startsWith("-") ? -1 : 1;
        int start = sign < 0 ? 1 : 0;
        int end = start;
        Duration terms = Duration.ZERO;
        term.reset(cell);
        for (; term.region(end, cell.length()).lookingAt(); end = term.end()) {
            String name = term.group("unit");
            ChronoUnit unit = Objects.requireNonNull(UNITS.getOrDefault(name, UNITS.get(name.substring(0, 1))));
            BigDecimal nanos = BigDecimal.valueOf(unit.getDuration().toNanos());
            terms = terms.plusNanos(
                    new BigDecimal(term.group("count")).multiply(nanos).longValueExact());
        }
        Duration signed = terms.multipliedBy(sign);
        if (end == start) {
            return clock(cell.substring(start)).map(clock -> clock.multipliedBy(sign));
        } else if (end == cell.length()) {
            return Optional.of(signed);
        }
        // In "-1 day, 23:00:00", as Python writes an hour ago, the sign belongs to the days alone.
        return Clock.HOURS_MINUTES_SECONDS.parse(cell.substring(end)).map(signed::plus);
    }

    private Optional<Duration> clock(String text) {
        Clock form = Clock.MINUTES_SECONDS.orLonger(text);
        Optional<Duration> length = form.parse(text);
        length.ifPresent(parsed -> {
            boolean isShort = form == Clock.MINUTES_SECONDS;
            hasTooManyMinutesForHours |= isShort && parsed.toMinutes() > 24;
            hasLongHours |= parsed.toHours() >= (isShort ? 1 : 24);
        });
        return length;
    }

    @Override
    public Optional<Doubt> doubt() {
        return Optional.empty();
    }
}
