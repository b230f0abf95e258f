package io.winnow.cli;

import io.winnow.ColumnType;
import java.math.BigDecimal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/** Numbers as people write them: with thousands separators, an exponent, a currency or per cent, or in brackets if negative. */
final class Numbers implements Reading {
    private static final int MOST_PLAIN_DIGITS = 15;
    private static final double[] POWERS_OF_TEN = DoubleStream.iterate(1, power -> power * 10)
            .limit(MOST_PLAIN_DIGITS + 1)
            .toArray();
    private static final Pattern NOT_FINITE = Pattern.compile("(?i)([+-]?)(?:(nan)|inf|infinity)");

    private final char mark;
    private final ColumnType type;
    private final Matcher number;

    /** The unit of the cells so far. A column cannot mix two. */
    private @Nullable String unit;

    /**
     * A reading.
     *
     * @param mark what comes before the decimals: a point or a comma
     */
    Numbers(char mark, ColumnType type) {
        this.mark = mark;
        this.type = type;
        String gap = "[%s\\h'\u2019]".formatted(mark == '.' ? ',' : '.');
        number = Pattern.compile("""
            (?x) (?<open>\\()? (?<sign>[-+\u2212])? (?:(?<before>\\p{Sc})\\h?(?<late>[-\u2212])?)? (?=[%1$s]?\\d)
            (?<whole>\\d*+ | [1-9]\\d{0,2}(?:%2$s\\d{3}){1,9} | [1-9]\\d?(?:%2$s\\d\\d){1,9}%2$s\\d{3})
            (?<rest>(?:[%1$s]\\d*+)? (?:[eE][-+]?\\d{1,4})?) (?:\\h?(?<after>[\\p{Sc}%%]))? (?<trailing>-)? (?<close>\\))?""".formatted(mark, gap)).matcher("");
    }

    @Override
    public String noun() {
        return type.isFloating() ? "a number" : "an integer of 64 bits";
    }

    @Override
    public CellType option() {
        return mark == '.' ? CellType.DECIMAL_POINT : CellType.DECIMAL_COMMA;
    }

    @Override
    public ColumnType type() {
        return type;
    }

    /** A short, plain number is read without any garbage. Its digits and its power of ten are exact, so it rounds once. */
    @Override
    public boolean read(Cells cells, int row, long[] bits) {
        boolean negative = cells.at(row, 0) == '-';
        long value = 0;
        int digits = 0;
        int point = -1;
        for (int i = negative ? 1 : 0; i < cells.length(row); i++) {
            byte c = cells.at(row, i);
            if (c >= '0' && c <= '9' && digits < MOST_PLAIN_DIGITS) {
                value = 10 * value + c - '0';
                digits++;
            } else if (c == mark && point < 0 && type.isFloating()) {
                point = digits;
            } else {
                return readAny(cells.get(row), row, bits);
            }
        }
        value = negative ? -value : value;
        bits[row] = type.isFloating()
                ? Double.doubleToRawLongBits(value / POWERS_OF_TEN[point < 0 ? 0 : digits - point])
                : value;
        return digits > 0 && (value >= 0 || type.isSigned());
    }

    private boolean readAny(String cell, int row, long[] bits) {
        if (!number.reset(cell).matches()) {
            Matcher word = NOT_FINITE.matcher(cell);
            if (!type.isFloating() || !word.matches()) {
                return false;
            }
            bits[row] = Double.doubleToLongBits(
                    Double.parseDouble(word.group(1) + (word.group(2) != null ? "NaN" : "Infinity")));
            return true;
        }
        String own = number.group("before") != null ? number.group("before") : number.group("after");
        unit = unit == null ? own : unit;
        if ((own != null && !own.equals(unit)) || (number.group("open") == null) != (number.group("close") == null)) {
            return false;
        }
        boolean negative = number.group("open") != null
                || number.group("late") != null
                || number.group("trailing") != null
                || (number.group("sign") != null && !number.group("sign").equals("+"));
        StringBuilder plain = new StringBuilder(negative ? "-0" : "0");
        number.group("whole").chars().filter(Character::isDigit).forEach(plain::appendCodePoint);
        String digits = plain.append(number.group("rest").replace(mark, '.')).toString();
        try {
            // Adding 0 makes -0 tie with 0, as it does to whoever wrote it.
            bits[row] = type.isFloating()
                    ? Double.doubleToRawLongBits(Double.parseDouble(digits) + 0.0)
                    : type.isSigned() ? Long.parseLong(digits) : Long.parseUnsignedLong(digits);
            return true;
        } catch (NumberFormatException _) {
            return false;
        }
    }

    /** A result for a CSV file: the fewest digits that read back as it, with an exponent only if it is extreme. */
    static String format(double value, char mark) {
        boolean plain = value == 0 || (Math.abs(value) >= 1e-9 && Math.abs(value) < 1e21);
        return (plain ? BigDecimal.valueOf(value).stripTrailingZeros().toPlainString() : Double.toString(value))
                .replace('.', mark);
    }
}
