package io.winnow.cli;

import io.winnow.Algorithm;
import io.winnow.Border;
import io.winnow.NanPolicy;
import io.winnow.QuantileMethod;
import io.winnow.formats.csv.cell.CellType;
import io.winnow.formats.table.TableFormat;
import io.winnow.formats.table.WrongCall;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The entry point. It exits with 0, with 2 for a wrong call, or with 1 for any other failure. */
@Command(
        name = "winnow",
        description =
                "Sorts arrays and tables, and takes top rows, quantiles and window medians, on a GPU or on the CPU.",
        subcommands = {
            DemoCommand.class,
            DevicesCommand.class,
            MedianCommand.class,
            SortCommand.class,
            TopCommand.class,
            QuantilesCommand.class,
            RollingCommand.class,
            CompletionCommand.class
        })
public final class Main {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    private Main() {}

    public static void main(String[] args) {
        System.setProperty("java.awt.headless", "true");
        VectorModule.load();
        System.exit(commandLine().setOut(new PrintWriter(new StandardOutput())).execute(args));
    }

    static CommandLine commandLine() {
        CommandLine line = new CommandLine(new Main())
                .setExpandAtFiles(false)
                .setParameterExceptionHandler((e, _) -> wrongCall(e.getCommandLine(), e))
                .setExecutionExceptionHandler((e, command, _) ->
                        e instanceof WrongCall ? wrongCall(command, e) : fail(command, describe(e), 1));
        line.setExecutionStrategy(parsed -> {
            try {
                return new CommandLine.RunLast().execute(parsed);
            } catch (UncheckedIOException e) {
                // Help is printed outside any command, where the handler above does not apply.
                return fail(line, describe(e), 1);
            } catch (OutOfMemoryError e) {
                return fail(
                        line,
                        "out of memory (" + e.getMessage() + "); WINNOW_JAVA_OPTS=-Xmx16g sets the heap's size",
                        1);
            }
        });
        Stream.of(
                        Border.class,
                        NanPolicy.class,
                        Algorithm.class,
                        QuantileMethod.class,
                        CellType.class,
                        TableFormat.class)
                .forEach(type -> Words.register(line, type));
        return line;
    }

    private static int wrongCall(CommandLine command, Exception e) {
        return fail(
                command, e.getMessage() + " (see " + command.getCommandSpec().qualifiedName() + " --help)", 2);
    }

    private static String describe(Exception e) {
        return switch (e) {
            case NoSuchFileException missing -> missing.getFile() + ": no such file or folder";
            case AccessDeniedException denied -> denied.getFile() + ": permission denied";
            case UncheckedIOException unchecked -> describe(Objects.requireNonNull(unchecked.getCause()));
            default -> Objects.requireNonNullElse(e.getMessage(), e.toString());
        };
    }

    private static int fail(CommandLine command, String message, int status) {
        command.getErr().println("winnow: " + Terminal.escape(message));
        command.getErr().flush();
        return status;
    }
}
