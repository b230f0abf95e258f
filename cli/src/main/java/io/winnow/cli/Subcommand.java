package io.winnow.cli;

import io.winnow.Backend;
import io.winnow.Profile;
import io.winnow.RunListener;
import io.winnow.formats.file.OutputFile;
import io.winnow.formats.table.WrongCall;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.DoubleConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The options that every command takes, and what commands do with them. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
abstract class Subcommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Option(
            names = "--backend",
            paramLabel = "BACKEND",
            completionCandidates = BackendNames.class,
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

    @Option(
            names = "--force",
            description =
                    "Replace an existing output without asking. Only a terminal is asked. It also lets a folder of outputs replace the inputs.")
    private boolean force;

    private Progress progress;

    static final class BackendNames implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return List.of("auto", "cpu", "gpu", "cuda", "ptx", "opencl").iterator();
        }
    }

    abstract void run(Backend backend) throws IOException;

    @Override
    public final Integer call() throws IOException {
        try (Progress bars = new Progress()) {
            progress = bars;
            run(fromArguments(() -> {
                Backend backend = backendName == null ? Backend.configured() : Backend.named(backendName);
                return backend.withThreads(threads == null ? backend.threads() : threads);
            }));
        }
        out().flush();
        return 0;
    }

    /** A pattern such as {@code *.png} can name an output by accident, so a terminal is asked before a file other than the input is replaced. */
    final void confirmReplacing(List<Job> jobs) throws IOException {
        if (force || !Terminal.canBeAsked()) {
            return;
        }
        List<Path> existing = new ArrayList<>();
        for (Job job : jobs) {
            if (Files.isRegularFile(job.out())
                    && new OutputFile(job.out()).replacesOtherThan(job.inputs().toArray(Path[]::new))) {
                existing.add(job.out());
            }
        }
        if (existing.size() == 1 && !Terminal.confirms(existing.getFirst() + " exists. Replace it?", err())) {
            throw new IOException(
                    existing.getFirst() + " is left as it was: name another output, or give --force to replace it");
        } else if (existing.size() > 1
                && !Terminal.confirms(
                        "%s and %d more exist. Replace them?".formatted(existing.getFirst(), existing.size() - 1),
                        err())) {
            throw new IOException("nothing was written: name another folder, or give --force to replace the files");
        }
    }

    /** Shows the progress of one run, and with {@code --explain} its plan and its times. */
    final RunListener listener() {
        progress.clear();
        return new RunListener() {
            private DoubleConsumer bar = _ -> {};

            @Override
            public void planned(String explanation) {
                explain(explanation);
                bar = progress.phase("working");
            }

            @Override
            public void progressed(double share) {
                bar.accept(share);
            }

            @Override
            public void finished(Profile profile) {
                progress.clear();
                explain(profile.toString());
            }
        };
    }

    final Progress progress() {
        return progress;
    }

    final void note(String note) {
        progress.clear();
        err().append("winnow: ").append(Terminal.escape(note)).append('\n').flush();
    }

    final void explain(String explanation) {
        if (explain) {
            progress.clear();
            err().append(Terminal.escapeLines(explanation)).flush();
        }
    }

    private PrintWriter err() {
        return spec.commandLine().getErr();
    }

    final PrintWriter out() {
        return spec.commandLine().getOut();
    }

    /** Makes something of the arguments, so that the library's refusal of it counts as a wrong call. */
    final <T> T fromArguments(Supplier<T> maker) {
        try {
            return maker.get();
        } catch (IllegalArgumentException e) {
            throw new WrongCall(String.valueOf(e.getMessage()));
        }
    }

    final boolean isForced() {
        return force;
    }
}
