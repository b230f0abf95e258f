package io.winnow.formats.csv;

import io.winnow.Column;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Locale;

/** How a computed value is written as a cell. Winnow reads each form back. */
interface Spelling {
    String of(Column values, int index);

    /** An integer exactly, or the fewest digits that read back as a double, with an exponent only if it is extreme. */
    static Spelling number(char decimalMark) {
        return (values, index) -> {
            if (!values.type().isFloating()) {
                long value = values.getLong(index);
                return values.type().isSigned() ? Long.toString(value) : Long.toUnsignedString(value);
            }
            double value = values.getDouble(index);
            boolean plain = value == 0 || (Math.abs(value) >= 1e-9 && Math.abs(value) < 1e21);
            return (plain ? BigDecimal.valueOf(value).stripTrailingZeros().toPlainString() : Double.toString(value))
                    .replace('.', decimalMark);
        };
    }

    static Spelling date() {
        return (days, index) -> LocalDate.ofEpochDay(days.getLong(index)).toString();
    }

    static Spelling dateAndTime(ChronoUnit unit, String zone) {
        return (counts, index) -> DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(
                        LocalDateTime.ofEpochSecond(0, 0, ZoneOffset.UTC).plus(counts.getLong(index), unit))
                + zone;
    }

    /** A time or a duration, whose hours may pass 24. */
    static Spelling clock(ChronoUnit unit) {
        return (counts, index) -> {
            Duration signed = Duration.of(counts.getLong(index), unit);
            Duration length = signed.abs();
            String fraction = BigDecimal.valueOf(length.toNanosPart(), 9)
                    .stripTrailingZeros()
                    .toPlainString()
                    .substring(1);
            return String.format(
                    Locale.ROOT,
                    "%s%02d:%02d:%02d%s",
                    signed.isNegative() ? "-" : "",
                    length.toHours(),
                    length.toMinutesPart(),
                    length.toSecondsPart(),
                    fraction);
        };
    }

    /** A time of day that was given with an offset, which may have carried it into another day. */
    static Spelling timeInUtc(ChronoUnit unit) {
        return (counts, index) -> DateTimeFormatter.ISO_LOCAL_TIME.format(
                        LocalDateTime.ofEpochSecond(0, 0, ZoneOffset.UTC).plus(counts.getLong(index), unit))
                + "Z";
    }
}
