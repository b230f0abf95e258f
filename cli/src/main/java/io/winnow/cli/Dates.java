package io.winnow.cli;

import io.winnow.ColumnType;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.Month;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Dates with an optional time, or times alone, as counts of a unit. A time without an offset counts as UTC. */
final class Dates implements Reading {
    private static final String WEEKDAY = "(?i)(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\\.?,?\\h+)?";
    private static final String MONTH = "(?<month>[a-z]{3,9})\\.?";
    private static final String DAY = "(?<day>\\d\\d?)(?:st|nd|rd|th|\\.)?";

    /** The spellings that can be read in only one way. */
    private static final List<Pattern> PLAIN = Stream.of(
                    "(?<year>\\d{4})[-/.](?<month>\\d\\d?)[-/.](?<day>\\d\\d?)",
                    "(?<year>\\d{4})[-/](?<month>\\d\\d)(?<day>)",
                    "(?<month>\\d\\d?)/(?<year>\\d{4})(?<day>)",
                    "(?<year>\\d{4})(?<month>\\d\\d)(?<day>\\d\\d)",
                    "(?<year>\\d{4})[-/\\h]" + MONTH + "[-/\\h]" + DAY,
                    DAY + "[-/\\h]*" + MONTH + "[-/,\\h]*(?<year>\\d{4}|\\d\\d)",
                    MONTH + "[-/\\h]+" + DAY + "[-/,\\h]+(?<year>\\d{4}|\\d\\d)",
                    MONTH + "[-/,\\h]+(?<year>\\d{4})(?<day>)")
            .map(spelling -> Pattern.compile(WEEKDAY + spelling))
            .toList();

    /** With dots, only a long year or padded numbers tell a date from a version. */
    private static final Pattern THREE_NUMBERS = Pattern.compile(WEEKDAY
            + "(?!\\d\\.\\d\\d?\\.\\d\\d$|\\d\\d\\.\\d\\.\\d\\d$)(\\d\\d?)([-/.])\\h?(\\d\\d?)\\2\\h?(\\d{4}|\\d\\d)");

    private static final Pattern CLOCK = Pattern.compile(
            "(?i)(\\d{1,3}):([0-5]\\d)(?::([0-5]\\d|60)(?:[.,](\\d{1,9}))?)?\\h*(?:([ap])\\.?m\\.?)?\\h*(?:Z|UTC|GMT)?([+-]\\d\\d(?::?\\d\\d)?)?(?:\\h?UTC)?");

    /** A year of two digits is from 1969 to 2068, as in POSIX. */
    private static final int FIRST_SHORT_YEAR = 69;

    private final CellType order;
    private final TimeUnit unit;
    private final Matcher clock = CLOCK.matcher("");
    private final Map<String, LocalDate> days = new HashMap<>();
    private boolean dependsOnOrder;

    /**
     * A reading.
     *
     * @param order {@code DMY}, {@code MDY} or {@code YMD}, or {@code TIME} for times alone
     */
    Dates(CellType order, TimeUnit unit) {
        this.order = order;
        this.unit = unit;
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

    /** Whether another order could have read some cell otherwise. */
    boolean dependsOnOrder() {
        return dependsOnOrder;
    }

    @Override
    public boolean read(Cells cells, int row, long[] bits) {
        String cell = cells.get(row);
        int time = cell.indexOf(':') < 0 ? cell.length() : cell.indexOf(':');
        while (time < cell.length() && time > 0 && Character.isDigit(cell.charAt(time - 1))) {
            time--;
        }
        if ((order == CellType.TIME) != (time == 0)) {
            return false;
        }
        try {
            LocalDate day = time == 0 ? LocalDate.EPOCH : days.computeIfAbsent(cell.substring(0, time), this::day);
            long nanos = time == cell.length() ? 0 : nanos(cell.substring(time));
            long perUnit = unit.toNanos(1);
            bits[row] = Math.addExact(
                    Math.multiplyExact(day.toEpochDay(), unit.convert(1, TimeUnit.DAYS)), nanos / perUnit);
            return nanos % perUnit == 0;
        } catch (DateTimeException | ArithmeticException _) {
            return false;
        }
    }

    private LocalDate day(String beforeTime) {
        String text = beforeTime.replaceFirst("(?<=\\d)(T|,?\\h+(at\\h)?)$", "");
        for (Pattern spelling : PLAIN) {
            Matcher parts = spelling.matcher(text);
            if (parts.matches()) {
                return day(parts.group("year"), parts.group("month"), parts.group("day"));
            }
        }
        Matcher parts = THREE_NUMBERS.matcher(text);
        if (!parts.matches() || (order == CellType.YMD && parts.group(4).length() > 2)) {
            throw new DateTimeException(text);
        }
        dependsOnOrder = true;
        return switch (order) {
            case MDY -> day(parts.group(4), parts.group(1), parts.group(3));
            case YMD -> day(parts.group(1), parts.group(3), parts.group(4));
            default -> day(parts.group(4), parts.group(3), parts.group(1));
        };
    }

    private static LocalDate day(String year, String month, String day) {
        int number = Integer.parseInt(year);
        return LocalDate.of(
                year.length() > 2 ? number : number + (number < FIRST_SHORT_YEAR ? 2000 : 1900),
                month(month),
                day.isEmpty() ? 1 : Integer.parseInt(day));
    }

    /** By its number, or by the start of its English name. */
    private static Month month(String text) {
        return Character.isDigit(text.charAt(0))
                ? Month.of(Integer.parseInt(text))
                : Stream.of(Month.values())
                        .filter(month -> month.name().startsWith(text.toUpperCase(Locale.ROOT)))
                        .findFirst()
                        .orElseThrow(() -> new DateTimeException(text));
    }

    /** Since midnight in UTC. A time alone may be a duration, and so pass 24 hours. */
    private long nanos(String text) {
        if (!clock.reset(text).matches()) {
            throw new DateTimeException(text);
        }
        int hour = Integer.parseInt(clock.group(1));
        String half = clock.group(5);
        if (hour > (half != null ? 12 : order == CellType.TIME ? Integer.MAX_VALUE : 24)) {
            throw new DateTimeException(text);
        }
        hour = half == null ? hour : hour % 12 + (half.equalsIgnoreCase("p") ? 12 : 0);
        long seconds = 3600L * hour
                + 60L * Integer.parseInt(clock.group(2))
                + (clock.group(3) == null ? 0 : Integer.parseInt(clock.group(3)))
                - (clock.group(6) == null ? 0 : ZoneOffset.of(clock.group(6)).getTotalSeconds());
        return TimeUnit.SECONDS.toNanos(seconds)
                + (clock.group(4) == null ? 0 : Integer.parseInt((clock.group(4) + "00000000").substring(0, 9)));
    }
}
