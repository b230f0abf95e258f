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
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The entry point. It exits with 0, with 2 for a wrong call, or with 1 for any other failure. */
@Command(
        name = "winnow",
        versionProvider = Versions.class,
        description =
                "Sorts arrays and tables, and takes top rows, quantiles and window medians, on a GPU or on the CPU.")
public final class Main {
    private static final List<Class<?>> COMMANDS = List.of(
            DemoCommand.class,
            DevicesCommand.class,
            MedianCommand.class,
            SortCommand.class,
            TopCommand.class,
            QuantilesCommand.class,
            RollingCommand.class,
            CompletionCommand.class);

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(
            names = {"-V", "--version"},
            versionHelp = true,
            description = "Show the versions of Winnow, Java and TornadoVM.")
    boolean version;

    private Main() {}

    public static void main(String[] args) {
        System.setProperty("java.awt.headless", "true");

        System.exit(
                commandLine(args).setOut(new PrintWriter(new StandardOutput())).execute(args));
    }

    /** Reading a command's options takes picocli some time, so a call on files gets only the command that it names. */
    static CommandLine commandLine(String... args) {
        // Otherwise picocli searches every jar for Groovy.
        System.setProperty("picocli.disable.closures", "true");
        List<Class<?>> named = COMMANDS.stream()
                .filter(type -> args.length > 0
                        && FileCommand.class.isAssignableFrom(type)
                        && type.getAnnotation(Command.class).name().equals(args[0]))
                .toList();
        CommandLine line = new CommandLine(new Main());
        (named.isEmpty() ? COMMANDS : named).forEach(line::addSubcommand);
        line.setExpandAtFiles(false)
                .setParameterExceptionHandler((e, _) -> wrongCall(e.getCommandLine(), e))
                .setExecutionExceptionHandler((e, command, _) ->
                        e instanceof WrongCall ? wrongCall(command, e) : fail(command, Failures.describe(e), 1));
        line.setExecutionStrategy(parsed -> {
            try {
                return new CommandLine.RunLast().execute(parsed);
            } catch (UncheckedIOException | OutOfMemoryError e) {
                // The handler above gets no errors, and help is printed outside any command.
                return fail(line, Failures.describe(e), 1);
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

    private static int fail(CommandLine command, String message, int status) {
        command.getErr().println("winnow: " + Terminal.escape(message));
        command.getErr().flush();
        return status;
    }
}
