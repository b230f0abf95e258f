package io.winnow.formats.csv;

import io.winnow.formats.csv.CsvLayout.Header;
import io.winnow.formats.file.InputFile;
import io.winnow.formats.table.Names;
import io.winnow.formats.table.WrongCall;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds a file's separator and header. The header has the names that were asked for, but so might a title or a row, so it
 * must also stand where a header would: across the table, and above every row.
 */
final class CsvSniffer {
    private static final Pattern RULE = Pattern.compile("[-=+:|\\h]*[-=]{3}[-=+:|\\h]*");
    private static final Pattern COMMA_IN_CELL = Pattern.compile("(?s).*(?:, |(?:^|,)-?\\d+,\\d+(?:,|$)).*");
    private static final Pattern COMMA_OUTSIDE_NUMBER = Pattern.compile("(?<!\\d),|,(?!\\d)");

    /**
     * A line of a sample, taken as the header.
     *
     * @param named how many of the wanted names it has
     */
    private record Candidate(CsvSample sample, int index, long named) {
        CsvLine line() {
            return sample.lines().get(index);
        }

        int width() {
            return line().width() + (sample.hasRowNames(index) ? 1 : 0);
        }

        double fit() {
            return sample.fit(index + 1, width());
        }
    }

    private final InputFile file;
    private final TextFile text;
    private final CsvOptions options;
    private final List<String> wanted;
    private final List<CsvSample> samples;

    CsvSniffer(InputFile file, TextFile text, List<Character> separators, CsvOptions options, List<String> wanted) {
        this.file = file;
        this.text = text;
        this.options = options;
        this.wanted = wanted;
        samples = separators.stream()
                .map(separator -> new CsvSample(text, new CsvDialect(separator, !options.noQuotes())))
                .toList();
    }

    /** Where no line has every name, the likeliest header is returned all the same, so that a message can list its names. */
    CsvLayout layout() throws IOException {
        if (text.at(text.start()) == 0 || text.at(text.start() + 1) == 0) {
            throw new IOException(file + " has zero bytes, and so is not text in " + text.encoding()
                    + "; if it is UTF-16LE, UTF-16BE, UTF-32LE or UTF-32BE, give that as --encoding");
        }
        if (options.noHeader()) {
            return numbered();
        }
        Optional<Candidate> best = samples.stream()
                .flatMap(sample -> header(sample).stream())
                .max(Comparator.comparingLong(Candidate::named)
                        .thenComparing(candidate -> candidate.width() > 1)
                        .thenComparingDouble(Candidate::fit)
                        .thenComparingInt(Candidate::width));
        if (best.isEmpty() || best.orElseThrow().named < wanted.size()) {
            explainMissingNames(best);
        }
        Candidate header = best.orElseThrow(() -> new IOException(file + " has no header: it is empty"));
        requireNotARow(header);
        return named(header);
    }

    /** The first line that has the most names and is no title, or else the first that reaches across the table. */
    private Optional<Candidate> header(CsvSample sample) {
        List<Candidate> eligible =
                candidates(sample).filter(this::standsAboveRows).toList();
        return eligible.stream()
                .max(Comparator.comparingLong(Candidate::named)
                        .thenComparing(line -> !sample.isTitle(line.index))
                        .thenComparingInt(line -> -line.index))
                .map(first -> eligible.stream()
                        .filter(later -> supersedes(later, first))
                        .findFirst()
                        .orElse(first));
    }

    /** A name may also be in a line of settings or of column groups, above a fuller line that is plainly the header. */
    private boolean supersedes(Candidate later, Candidate first) {
        return !options.header()
                && later.index > first.index
                && later.named == first.named
                && later.line().filled() > first.line().filled()
                && later.sample.isWordsOverValues(later.index)
                && IntStream.range(first.index + 1, later.index).allMatch(later.sample::isNarrow);
    }

    private Stream<Candidate> candidates(CsvSample sample) {
        return IntStream.range(0, sample.lines().size()).mapToObj(index -> {
            List<String> cells = sample.lines().get(index).cells();
            return new Candidate(
                    sample,
                    index,
                    wanted.stream()
                            .filter(name -> Names.matches(cells, name).length > 0)
                            .count());
        });
    }

    private boolean standsAboveRows(Candidate line) {
        return options.header() || !line.sample.followsRow(line.index) || line.sample.isWordsOverValues(line.index);
    }

    /** Throws if there is more to say than that the likeliest header lacks a name. */
    private void explainMissingNames(Optional<Candidate> likeliest) throws IOException {
        Optional<Candidate> row = samples.stream()
                .flatMap(this::candidates)
                .filter(line -> line.named == wanted.size())
                .findFirst();
        if (row.isPresent()) {
            throw mayBeARow(row.orElseThrow(), "it comes after lines that look like rows");
        }
        CsvSample sample = likeliest.map(Candidate::sample).orElse(samples.getFirst());
        Optional<String> failure = (sample.usualWidth() > 1 ? Stream.of(sample) : samples.stream())
                .filter(early -> early.lines().size() < 2 || early.usualWidth() < 2)
                .flatMap(early -> early.failure().stream())
                .findFirst();
        if (failure.isPresent()) {
            throw new IOException(file + ", " + failure.orElseThrow());
        } else if (likeliest.isPresent()
                && wanted.stream().allMatch(name -> name.strip().matches("\\d+"))) {
            List<String> names = likeliest.orElseThrow().line().cells();
            throw new WrongCall(Names.missing(names, firstMissing(names), file)
                    + "; if it has no header, give --no-header, which numbers the columns from 0");
        }
    }

    private String firstMissing(List<String> names) {
        return wanted.stream()
                .filter(name -> Names.matches(names, name).length == 0)
                .findFirst()
                .orElseThrow();
    }

    /** A name such as 0 could be a column's number, and the line that has it the first row of a file with no header. */
    private void requireNotARow(Candidate header) {
        boolean couldBeNumbers = wanted.stream()
                .map(String::strip)
                .allMatch(name -> name.matches("\\d{1,9}") && Integer.parseInt(name) <= header.width());
        if (couldBeNumbers
                && !options.header()
                && !isNumberedByPandas(header.line())
                && !header.sample.hasWordOverValues(header.index)) {
            throw mayBeARow(header, "it looks like a row");
        }
    }

    /** Columns that have no names are written by pandas as 0,1,2, with an empty cell first above any index. */
    private static boolean isNumberedByPandas(CsvLine line) {
        int first = line.cell(0).isEmpty() ? 1 : 0;
        return line.width() > 1
                && IntStream.range(first, line.width())
                        .allMatch(column -> line.cell(column).equals(String.valueOf(column - first)));
    }

    private WrongCall mayBeARow(Candidate line, String reason) {
        return new WrongCall(
                ("%s, line %d has %s, but %s; if the file has no header, give --no-header, which numbers the"
                                + " columns from 0, and if this line is the header, give --header")
                        .formatted(file, line.line().number(), Names.shown(wanted.getFirst()), reason));
    }

    private CsvLayout named(Candidate header) throws IOException {
        CsvLine line = header.line();
        CsvDialect dialect = header.sample.dialect();
        List<CsvLine> rows = header.sample.below(header.index);
        if (!header.sample.hasRowNames(header.index)) {
            // Markdown and SQL shells draw a rule under the header.
            boolean ruled = !rows.isEmpty()
                    && line.width() > 1
                    && RULE.matcher(String.join("", rows.getFirst().cells())).matches()
                    && rows.getFirst().cells().stream()
                            .allMatch(cell -> cell.isBlank() || cell.strip().length() > 1);
            return new CsvLayout(dialect, (ruled ? rows.getFirst() : line).number(), line.cells(), Header.FULL, ruled);
        } else if (dialect.separator() == ','
                && !startsWithQuote(line)
                && rows.stream().allMatch(CsvSniffer::mayHaveCommaInCell)) {
            throw new IOException(("%s, line %d: every row has one cell more than this header; if rows start with their"
                            + " names, put a comma at the start of the header, and if cells have commas, quote them")
                    .formatted(file, line.number()));
        }
        List<String> names = Stream.concat(Stream.of(""), line.cells().stream()).toList();
        return new CsvLayout(dialect, line.number(), names, Header.ONE_SHORT, false);
    }

    /** A program that quotes its header, as R does, would have quoted a cell with a comma too. */
    private boolean startsWithQuote(CsvLine line) {
        return text.at(text.startOfLine(line.number())) == '"';
    }

    private static boolean mayHaveCommaInCell(CsvLine row) {
        return COMMA_IN_CELL.matcher(String.join(",", row.cells())).matches();
    }

    /** The layout of a file with no header, whose separator is the one that cuts its lines most evenly. */
    private CsvLayout numbered() throws IOException {
        double bestFit =
                samples.stream().mapToDouble(CsvSniffer::evenness).max().orElseThrow();
        List<CsvSample> even =
                samples.stream().filter(sample -> evenness(sample) == bestFit).toList();
        CsvSample sample = even.size() == 1 || bestFit == 0 ? even.getFirst() : breakTie(even);
        int width = sample.lines().stream().mapToInt(CsvLine::width).max().orElse(0);
        if (width == 0) {
            throw new IOException(file + sample.failure().map(", "::concat).orElse(" is empty"));
        }
        long lastTitleLine = sample.lines().stream()
                .takeWhile(line -> sample.usualWidth() > 1
                        && (line.isRemark(sample.usualWidth()) || (line.width() == 1 && CsvLine.isWord(line.cell(0)))))
                .mapToLong(CsvLine::number)
                .max()
                .orElse(0);
        int columns = sample.lines().stream()
                .filter(line -> line.number() > lastTitleLine && !line.isRemark(sample.usualWidth()))
                .mapToInt(CsvLine::width)
                .max()
                .orElse(width);
        return new CsvLayout(
                sample.dialect(),
                lastTitleLine,
                IntStream.range(0, columns).mapToObj(String::valueOf).toList(),
                Header.NONE,
                false);
    }

    private static double evenness(CsvSample sample) {
        return sample.usualWidth() > 1 ? sample.fit(0, sample.usualWidth()) : 0;
    }

    /** Cells seldom hold tabs, and often hold decimal commas. Any other tie is the user's to settle. */
    private CsvSample breakTie(List<CsvSample> even) throws IOException {
        List<CsvSample> notCommas = even.stream()
                .filter(sample -> sample.dialect().separator() != ',')
                .toList();
        for (CsvSample sample : notCommas) {
            boolean commasAreDecimal = sample.lines().stream()
                    .flatMap(line -> line.cells().stream())
                    .noneMatch(cell -> COMMA_OUTSIDE_NUMBER.matcher(cell).find());
            if (sample.dialect().separator() == '\t' || (notCommas.size() == 1 && commasAreDecimal)) {
                return sample;
            }
        }
        throw new IOException("%s could have %s or %s between its cells; give --separator"
                .formatted(
                        file,
                        even.getFirst().dialect().separatorName(),
                        even.getLast().dialect().separatorName()));
    }
}
