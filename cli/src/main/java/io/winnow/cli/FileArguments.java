package io.winnow.cli;

import io.winnow.formats.table.WrongCall;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The files of a command, as {@code IN OUT} or as {@code IN... -o OUT}, and the jobs that they stand for. */
final class FileArguments {
    @Parameters(
            arity = "1..*",
            paramLabel = "FILE",
            description =
                    "IN OUT, or with -o any number of inputs. An input may be a folder, OUT may be IN, and - is standard input or output.")
    private List<Path> files = new ArrayList<>();

    /** It is text, since a path forgets the slash at its end. */
    @Option(
            names = {"-o", "--output"},
            paramLabel = "OUT",
            description =
                    "The folder in which each input gets a file. Tables go into one file instead, unless OUT is a folder or ends in a slash.")
    private @Nullable String output;

    /** What a command makes of files. */
    interface Kinds {
        /** Whether a file in a folder is for this command, by its name. */
        boolean takes(Path file);

        /** Whether it is a table, which is read as one with the other inputs. */
        boolean joins(Path file);

        /** The name of its output in a folder. */
        String outputName(Path file);
    }

    /** The jobs, and the folder that their outputs go to, if they do. */
    record Plan(List<Job> jobs, Optional<Path> folder) {}

    Plan plan(Kinds kinds, Consumer<String> note) throws IOException {
        if (output == null && files.size() != 2) {
            throw new WrongCall(
                    files.size() == 1
                            ? "Missing required parameter: 'OUT'"
                            : "there are %d files: give IN OUT, or name the output with -o".formatted(files.size()));
        }
        List<Path> given = output == null ? files.subList(0, 1) : files;
        Path out = output == null ? files.getLast() : Path.of(output);
        List<Path> inputs = new ArrayList<>();
        for (Path file : given) {
            inputs.addAll(
                    isStandard(file) || !Files.isDirectory(file)
                            ? List.of(file)
                            : Folders.inputsIn(file, kinds::takes, note));
        }
        boolean isOneFile = inputs.equals(given) && inputs.size() == 1;
        boolean namesFolder = !isStandard(out) && (Files.isDirectory(out) || (output != null && output.endsWith("/")));
        if ((isOneFile && output == null)
                || (!namesFolder && (isOneFile || inputs.stream().allMatch(kinds::joins)))) {
            requireEachOnce(inputs, out);
            return new Plan(List.of(new Job(inputs, out)), Optional.empty());
        } else if (!namesFolder && (isStandard(out) || Files.exists(out) || kinds.takes(out))) {
            throw new WrongCall(
                    "each of these inputs gets an output of its own, so OUT must be a folder, and not " + out);
        } else if (inputs.stream().anyMatch(FileArguments::isStandard)) {
            throw new WrongCall("standard input has no name for its output in " + out);
        }
        List<Job> jobs = inputs.stream()
                .map(in -> new Job(List.of(in), out.resolve(kinds.outputName(in))))
                .toList();
        requireSeparateOutputs(jobs);
        return new Plan(jobs, Optional.of(out));
    }

    private static boolean isStandard(Path file) {
        return file.toString().equals("-");
    }

    private static void requireEachOnce(List<Path> inputs, Path out) throws IOException {
        Set<Path> seen = new HashSet<>();
        for (Path input : inputs) {
            if (!seen.add(resolved(input))) {
                throw new WrongCall(input + " is given twice, so its rows would count twice");
            }
        }
        if (inputs.size() > 1 && !isStandard(out) && seen.contains(resolved(out))) {
            throw new WrongCall(
                    out
                            + " is the output and also one of the parts, so the rows of an earlier run would count twice: write it elsewhere");
        }
    }

    private static void requireSeparateOutputs(List<Job> jobs) throws IOException {
        Map<Path, Job> readers = new HashMap<>();
        for (Job job : jobs) {
            readers.put(resolved(job.in()), job);
        }
        Map<Path, Job> byFile = new HashMap<>();
        Map<String, Job> byName = new HashMap<>();
        for (Job job : jobs) {
            refuseRival(byFile.put(resolved(job.out()), job), job);
            // Many disks ignore case. Two inputs of one folder show that this one does not.
            Job alike = byName.put(job.out().toString().toLowerCase(Locale.ROOT), job);
            if (alike != null
                    && !Objects.equals(alike.in().getParent(), job.in().getParent())) {
                refuseRival(alike, job);
            }
            Job reader = readers.getOrDefault(resolved(job.out()), job);
            if (!reader.equals(job)) {
                throw new WrongCall("the output of %s would replace the input %s".formatted(job.in(), reader.in()));
            }
        }
    }

    private static void refuseRival(@Nullable Job rival, Job job) {
        if (rival != null) {
            throw new WrongCall("%s and %s would both be written to %s".formatted(rival.in(), job.in(), job.out()));
        }
    }

    private static Path resolved(Path file) throws IOException {
        return Files.isRegularFile(file)
                ? file.toRealPath()
                : file.toAbsolutePath().normalize();
    }
}
