package io.winnow.cli;

import io.winnow.Backend;
import io.winnow.Column;
import io.winnow.Winnow;
import io.winnow.formats.table.Names;
import io.winnow.formats.table.NaturalOrder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the inputs in a folder. */
final class Folders {
    private Folders() {}

    /** Its own files in natural order, without those that are hidden, as Spark's {@code _SUCCESS} is. */
    static List<Path> inputsIn(Path folder, Predicate<Path> takes, Consumer<String> note) throws IOException {
        if (Stream.of("_delta_log", ".hoodie").map(folder::resolve).anyMatch(Files::exists)) {
            throw new IOException(
                    folder
                            + " is a Delta Lake or Hudi table, whose files also hold rows that were deleted or replaced: export it as plain Parquet");
        }
        List<Path> entries;
        try (Stream<Path> listed = Files.list(folder)) {
            entries = listed.filter(entry -> !name(entry).matches("(?s)\\..*|_[^.]*"))
                    .toList();
        }
        Optional<Path> partition = entries.stream()
                .filter(entry -> Files.isDirectory(entry) && name(entry).contains("="))
                .findFirst();
        if (partition.isPresent()) {
            throw new IOException(
                    "%s keeps a column in the names of its folders, such as %s, which would be lost: name those folders as inputs, or write the table without partitions"
                            .formatted(folder, name(partition.get())));
        }
        Map<Boolean, List<Path>> taken = entries.stream()
                .sorted()
                .collect(Collectors.partitioningBy(entry -> !Files.isDirectory(entry) && takes.test(entry)));
        List<Path> inputs = Objects.requireNonNull(taken.get(true));
        List<Path> others = Objects.requireNonNull(taken.get(false));
        if (inputs.isEmpty()) {
            throw new IOException(folder + " is a folder, and has no file whose name ends as this command's inputs do");
        } else if (!others.isEmpty()) {
            note.accept("left out of %s, as folders or by their endings: %s"
                    .formatted(
                            folder,
                            Names.listed(others.stream().map(Folders::name).toList())));
        }
        Column ranks = NaturalOrder.ranks(inputs.size(), i -> name(inputs.get(i)));
        return IntStream.of(Winnow.argsort(ranks, Backend.CPU))
                .mapToObj(inputs::get)
                .toList();
    }

    private static String name(Path entry) {
        return String.valueOf(entry.getFileName());
    }
}
