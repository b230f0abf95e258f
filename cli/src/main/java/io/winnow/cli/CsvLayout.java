package io.winnow.cli;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * The separator of a CSV file, and its header: the line that names the columns asked for. Any lines above it are a title.
 *
 * @param line the header's, counted from 1
 */
record CsvLayout(char separator, boolean quotes, long line, List<String> names) {
    private static final int SAMPLE = 200;

    /** The text is read as Latin-1, which has no such character. */
    private static final char NO_QUOTE = '\uFFFF';

    private record Candidate(CsvLayout layout, long named, double fit) {}

    /** Where no line has every name, the likeliest header is returned all the same, for the message. */
    static Optional<CsvLayout> find(TextFile text, List<Character> separators, boolean quotes, List<String> wanted)
            throws IOException {
        List<Candidate> candidates = new ArrayList<>();
        for (char separator : separators) {
            List<CsvLayout> lines = sample(text, separator, quotes);
            lines.stream()
                    .max(Comparator.<CsvLayout>comparingLong(line -> line.named(wanted))
                            .thenComparingLong(CsvLayout::filled)
                            .thenComparingLong(line -> -line.line))
                    .ifPresent(
                            header -> candidates.add(new Candidate(header, header.named(wanted), header.fit(lines))));
        }
        return candidates.stream()
                .max(Comparator.comparingLong(Candidate::named)
                        .thenComparingDouble(candidate ->
                                candidate.named == 0 && candidate.layout.names.size() == 1 ? 0 : candidate.fit)
                        .thenComparingInt(candidate -> candidate.layout.names.size()))
                .map(Candidate::layout);
    }

    /** The first lines that are not blank, each as if it were the header. A wrong separator may end them early. */
    private static List<CsvLayout> sample(TextFile text, char separator, boolean quotes) throws IOException {
        List<CsvLayout> lines = new ArrayList<>();
        try (CsvReader<CsvRecord> records = parser(separator, quotes).ofCsvRecord(text.reader(""))) {
            records.stream()
                    .filter(record ->
                            record.getFieldCount() > 1 || !record.getField(0).isBlank())
                    .limit(SAMPLE)
                    .forEach(record -> lines.add(new CsvLayout(
                            separator,
                            quotes,
                            record.getStartingLineNumber(),
                            record.getFields().stream().map(text::decode).toList())));
        } catch (CsvParseException _) {
            return lines;
        }
        return lines;
    }

    private long named(List<String> wanted) {
        return wanted.stream()
                .filter(name -> Names.matches(names, name).length > 0)
                .count();
    }

    private long filled() {
        return names.stream().filter(name -> !name.isBlank()).count();
    }

    /** The share of the lines from this one on that have as many cells. */
    private double fit(List<CsvLayout> lines) {
        return lines.stream()
                .filter(other -> other.line >= line)
                .mapToDouble(other -> other.names.size() == names.size() ? 1 : 0)
                .average()
                .orElseThrow();
    }

    CsvReader.CsvReaderBuilder parser() {
        return parser(separator, quotes);
    }

    private static CsvReader.CsvReaderBuilder parser(char separator, boolean quotes) {
        return CsvReader.builder()
                .fieldSeparator(separator)
                .quoteCharacter(quotes ? '"' : NO_QUOTE)
                .trimWhitespacesAroundQuotes(true)
                .skipEmptyLines(false)
                .allowExtraFields(true)
                .allowMissingFields(true);
    }
}
