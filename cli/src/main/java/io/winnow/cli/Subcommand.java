package io.winnow.cli;

import io.winnow.Backend;
import io.winnow.Column;
import io.winnow.Flow;
import io.winnow.Node;
import io.winnow.Pipeline;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options that every command takes, and what commands do with them. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
abstract class Subcommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Option(
            names = "--backend",
            paramLabel = "NAME",
            description = "auto, cpu, gpu, cuda, ptx or opencl. The default is WINNOW_BACKEND, or else auto.")
    private @Nullable String backendName;

    @Option(
            names = "--threads",
            paramLabel = "N",
            description = "The most threads to use on the CPU. The default is all cores.")
    private @Nullable Integer threads;

    @Option(
            names = "--explain",
            description = "Print the backend, the reason for it, each step and its times to standard error.")
    private boolean explain;

    abstract void run(Backend backend) throws IOException;

    @Override
    public final Integer call() throws IOException {
        run(fromArguments(() -> {
            Backend backend = backendName == null ? Backend.configured() : Backend.named(backendName);
            return backend.withThreads(threads == null ? backend.threads() : threads);
        }));
        out().flush();
        return 0;
    }

    /** Runs a flow once, and hands an output to {@code use} while it is there. */
    final void runOnce(Flow flow, Node output, Backend backend, OutputUser use) throws IOException {
        flow.output(output);
        try (Pipeline pipeline = flow.compileForOneRun(backend)) {
            explain(pipeline.explain());
            pipeline.run();
            use.accept(pipeline.output(output));
            explain(pipeline.profile().toString());
        }
    }

    interface OutputUser {
        void accept(Column output) throws IOException;
    }

    final void explain(String explanation) {
        if (explain) {
            spec.commandLine().getErr().append(explanation).flush();
        }
    }

    final PrintWriter out() {
        return spec.commandLine().getOut();
    }

    /** Makes something of the arguments, so that the library's refusal of it counts as a wrong call. */
    final <T> T fromArguments(Supplier<T> maker) {
        try {
            return maker.get();
        } catch (IllegalArgumentException e) {
            throw wrongCall(String.valueOf(e.getMessage()));
        }
    }

    final void requireNoImageName(Path out) {
        if (ImageFormat.named(out).isPresent()) {
            throw wrongCall("a .npy array gives a .npy array, but " + out + " is named as an image");
        }
    }

    final ParameterException wrongCall(String message) {
        return new ParameterException(spec.commandLine(), message);
    }
}
