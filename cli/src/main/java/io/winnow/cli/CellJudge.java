package io.winnow.cli;

import static io.winnow.ColumnType.FLOAT64;
import static io.winnow.ColumnType.INT64;
import static io.winnow.ColumnType.UINT64;

import io.winnow.Backend;
import io.winnow.Column;
import io.winnow.ColumnType;
import java.io.IOException;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the one reading that suits every cell of a column. Where there are two, or one that nearly does, it says so. */
final class CellJudge {
    private static final List<String> NULL_WORDS = List.of("NA", "N/A", "#N/A", "null", "None", "\\N");
    private static final int SAMPLE = 2000;

    /**
     * A column of a file, and what the user said of it.
     *
     * @param place names the file and the line of a row
     */
    record Subject(
            String name,
            Cells cells,
            char separator,
            @Nullable CellType declared,
            List<String> nullWords,
            IntFunction<String> place) {}

    /** A reading, with the bits of each cell. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared, and too large to copy.
    record Verdict(Reading reading, long[] bits, BitSet nulls) {
        Column values() {
            return withNulls(Column.of(bits).as(reading.type()), nulls);
        }

        /** Integers that span under 2^32 sort faster, and in less memory, as their distances from the least. */
        Column key() {
            LongSummaryStatistics range = IntStream.range(0, bits.length)
                    .filter(row -> !nulls.get(row))
                    .mapToLong(row -> bits[row])
                    .summaryStatistics();
            if (reading.type() != INT64 || (range.getMax() - range.getMin()) >>> Integer.SIZE != 0) {
                return values();
            }
            return withNulls(
                    Column.of(LongStream.of(bits)
                                    .mapToInt(value -> (int) (value - range.getMin()))
                                    .toArray())
                            .as(ColumnType.UINT32),
                    nulls);
        }
    }

    private final Subject subject;
    private final Cells cells;
    private final BitSet nulls;
    private long[] bits;

    CellJudge(Subject subject) {
        this.subject = subject;
        cells = subject.cells;
        nulls = cells.emptyOr(
                Stream.concat(NULL_WORDS.stream(), subject.nullWords.stream()).toList());
        bits = new long[cells.count()];
    }

    /**
     * A column that sorts as the cells should.
     *
     * @param note is told if they go as text although some look like values
     */
    Column key(Backend backend, Consumer<String> note) throws IOException {
        if (subject.declared != CellType.TEXT) {
            Optional<Verdict> verdict = number(false);
            verdict = verdict.isPresent() ? verdict : dateOrTime();
            if (verdict.isPresent()) {
                return verdict.orElseThrow().key();
            }
            requireText(note);
        }
        bits = new long[0];
        return withNulls(cells.ranks(backend), cells.emptyOr(subject.nullWords));
    }

    Verdict numbers() throws IOException {
        Optional<Verdict> verdict = number(true);
        if (verdict.isEmpty()) {
            Reading best = Stream.of('.', ',')
                    .<Reading>map(mark -> new Numbers(mark, FLOAT64))
                    .max(Comparator.comparingDouble(this::share))
                    .orElseThrow();
            if (firstFailure(best) < 0
                    && (subject.declared == null
                            || families().noneMatch(family -> family.getLast() instanceof Numbers))) {
                throw new WrongCall("quantiles need numbers, but --type says otherwise of " + subject.name);
            }
            throw misfit(subject.declared == null ? best : likeliest(), "");
        }
        return verdict.orElseThrow();
    }

    private Optional<Verdict> number(boolean valuesMatter) throws IOException {
        List<List<Reading>> marks = families()
                .filter(family -> family.getFirst() instanceof Numbers)
                .toList();
        for (List<Reading> family : marks) {
            Optional<Verdict> verdict = attempt(family);
            if (verdict.isPresent()) {
                if (marks.size() > 1 && family.equals(marks.getFirst()) && isMarkInDoubt(valuesMatter)) {
                    requireAgreement(verdict.orElseThrow(), marks.getLast());
                }
                requireExact(verdict.orElseThrow());
                return verdict;
            }
        }
        return Optional.empty();
    }

    /**
     * A file with commas between its cells has decimal points. In another, 1.234 and 1,234 can each be two numbers, which
     * changes the order only if some cells have no mark.
     */
    private boolean isMarkInDoubt(boolean valuesMatter) {
        boolean commas = cells.anyContains(',');
        if (subject.separator == ',' || !(commas || (subject.separator == ';' && cells.anyContains('.')))) {
            return false;
        }
        return (valuesMatter && !(commas && subject.separator == ';'))
                || rows().anyMatch(row -> !cells.contains(row, '.')
                        && !cells.contains(row, ',')
                        && !cells.get(row).equals("0"));
    }

    private void requireExact(Verdict verdict) throws IOException {
        if (subject.declared == null
                && verdict.reading.type() == FLOAT64
                && rows().allMatch(row -> cells.get(row).matches("[-+]?\\d+"))) {
            throw misfit(
                    new Numbers('.', INT64),
                    "; give %s to round it, or %s".formatted(option(CellType.DECIMAL), option(CellType.TEXT)));
        }
    }

    private Optional<Verdict> dateOrTime() throws IOException {
        Optional<Verdict> first = Optional.empty();
        for (List<Reading> family :
                families().filter(family -> family.getFirst() instanceof Dates).toList()) {
            if (first.isEmpty()) {
                first = attempt(family);
            } else if (first.orElseThrow().reading instanceof Dates dates && dates.dependsOnOrder() && !isWithDots()) {
                requireAgreement(first.orElseThrow(), family);
            }
        }
        return first;
    }

    /** Where dates are written with dots, the day comes first. */
    private boolean isWithDots() {
        return rows().allMatch(row -> cells.get(row).matches("\\D*\\d\\d?\\..*"));
    }

    /** The ways that the column may be read, the likeliest first. Those in one family differ only in what they can hold. */
    private Stream<List<Reading>> families() {
        CellType declared = subject.declared;
        Stream<Character> marks =
                subject.separator == ';' && cells.anyContains(',') ? Stream.of(',', '.') : Stream.of('.', ',');
        List<ColumnType> types =
                declared == CellType.INTEGER ? List.of(INT64, UINT64) : List.of(INT64, UINT64, FLOAT64);
        Stream<List<Reading>> numbers = marks.map(mark ->
                types.stream().<Reading>map(type -> new Numbers(mark, type)).toList());
        // A short year comes first only between hyphens, unless the user says so.
        Stream<List<Reading>> dates = Stream.of(CellType.DMY, CellType.MDY, CellType.YMD, CellType.TIME)
                .filter(order -> order != CellType.YMD || declared == order || !cells.anyContains('/'))
                .map(order -> List.of(new Dates(order, TimeUnit.MICROSECONDS), new Dates(order, TimeUnit.NANOSECONDS)));
        return switch (declared) {
            case null -> Stream.concat(numbers, dates);
            case INTEGER, DECIMAL -> numbers;
            case DATE -> dates.filter(family -> family.getFirst().option() != CellType.TIME);
            default ->
                Stream.concat(numbers, dates).filter(family -> family.getFirst().option() == declared);
        };
    }

    private Optional<Verdict> attempt(List<Reading> family) {
        return family.stream()
                .filter(reading -> firstFailure(reading) < 0)
                .findFirst()
                .map(reading -> new Verdict(reading, bits, nulls));
    }

    private int firstFailure(Reading reading) {
        return rows().filter(row -> !reading.read(cells, row, bits)).findFirst().orElse(-1);
    }

    private void requireAgreement(Verdict verdict, List<Reading> rivals) throws IOException {
        bits = new long[cells.count()];
        Optional<Verdict> rival = attempt(rivals);
        if (rival.isPresent()) {
            Column ours = verdict.values();
            Column theirs = rival.orElseThrow().values();
            OptionalInt row =
                    rows().filter(i -> ours.getDouble(i) != theirs.getDouble(i)).findFirst();
            if (row.isPresent()) {
                throw new IOException("%s can be read in two ways; give %s or %s"
                        .formatted(
                                cell(row.getAsInt()),
                                option(verdict.reading.option()),
                                option(rivals.getFirst().option())));
            }
        }
    }

    /** No reading suits every cell. If one suits half, the rest are more likely mistakes than the column is text. */
    private void requireText(Consumer<String> note) throws IOException {
        Reading likeliest = likeliest();
        if (subject.declared != null) {
            throw misfit(likeliest, "");
        } else if (share(likeliest) >= 0.5) {
            throw misfit(likeliest, ", as others are; give " + option(CellType.TEXT) + " to sort by code point");
        } else if (share(likeliest) > 0 || sample().allMatch(row -> Character.isDigit(cells.at(row, 0)))) {
            note.accept("%s is not %s, so the column is taken as text; %s says so"
                    .formatted(
                            cell(firstFailure(likeliest)),
                            share(likeliest) > 0 ? likeliest.noun() : "a number or a date",
                            option(CellType.TEXT)));
        }
    }

    private Reading likeliest() {
        return families()
                .map(family -> family.getFirst() instanceof Numbers && subject.declared != CellType.INTEGER
                        ? family.getLast()
                        : family.getFirst())
                .max(Comparator.comparingDouble(this::share))
                .orElseThrow();
    }

    private double share(Reading reading) {
        return sample().mapToDouble(row -> reading.read(cells, row, bits) ? 1 : 0)
                .average()
                .orElse(0);
    }

    private IntStream sample() {
        int[] seen = {0};
        int stride = (cells.count() - nulls.cardinality()) / SAMPLE + 1;
        return rows().filter(_ -> seen[0]++ % stride == 0);
    }

    private IOException misfit(Reading reading, String more) {
        int row = firstFailure(reading);
        boolean isWord = cells.get(row).chars().noneMatch(Character::isDigit);
        return new IOException("%s is not %s%s%s"
                .formatted(
                        cell(row),
                        reading.noun(),
                        more,
                        isWord ? "; if it means no value, give --null " + Names.shown(cells.get(row)) : ""));
    }

    private IntStream rows() {
        return IntStream.range(0, cells.count()).filter(row -> !nulls.get(row));
    }

    private String cell(int row) {
        return "%s: %s in column %s"
                .formatted(subject.place.apply(row), Names.shown(cells.get(row)), Names.shown(subject.name));
    }

    private String option(CellType type) {
        String value = subject.name + "=" + Words.of(type);
        return "--type " + (value.matches("[\\w=.-]+") ? value : Names.shown(value));
    }

    private static Column withNulls(Column column, BitSet nulls) {
        nulls.stream().forEach(row -> column.makeNullable().setNull(row));
        return column;
    }
}
