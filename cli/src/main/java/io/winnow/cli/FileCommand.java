package io.winnow.cli;

import io.winnow.Backend;
import io.winnow.Column;
import io.winnow.Flow;
import io.winnow.Node;
import io.winnow.Pipeline;
import io.winnow.RunListener;
import io.winnow.Winnow;
import io.winnow.formats.file.OutputFile;
import io.winnow.formats.image.ImageFormat;
import io.winnow.formats.table.TableFormat;
import io.winnow.formats.table.WrongCall;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.DoubleConsumer;
import java.util.function.UnaryOperator;
import picocli.CommandLine.Mixin;

/** A command that makes files of files. It runs each {@link Job} in turn, and a job that fails does not stop the others. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
abstract class FileCommand extends Subcommand implements FileArguments.Kinds {
    @Mixin
    private FileArguments files;

    private boolean hasManyJobs;
    private boolean writesToStream;

    interface User<T> {
        void accept(T result) throws IOException;
    }

    /** Checks the options, before any file is touched. */
    abstract void prepare() throws IOException;

    abstract void run(Job job, OutputFile output, Backend backend) throws IOException;

    @Override
    final void run(Backend backend) throws IOException {
        prepare();
        FileArguments.Plan plan = files.plan(this, this::note);
        confirmReplacing(plan.jobs());
        if (plan.folder().isEmpty()) {
            OutputFile output = new OutputFile(plan.jobs().getFirst().out());
            writesToStream = output.isStream();
            run(plan.jobs().getFirst(), output, backend);
        } else {
            refuseReplacingInputs(plan.jobs());
            Files.createDirectories(plan.folder().get());
            runAll(plan.jobs(), backend);
        }
    }

    /** One slip in naming the folder would lose all the originals. */
    private void refuseReplacingInputs(List<Job> jobs) throws IOException {
        for (Job job : jobs) {
            if (!isForced()
                    && Files.exists(job.in())
                    && Files.exists(job.out())
                    && Files.isSameFile(job.in(), job.out())) {
                throw new WrongCall(
                        job.in() + " would be replaced by its own result: name another folder, or give --force");
            }
        }
    }

    private void runAll(List<Job> jobs, Backend backend) throws IOException {
        hasManyJobs = jobs.size() > 1;
        DoubleConsumer bar = hasManyJobs ? progress().overall(jobs.size() + " files") : _ -> {};
        int failed = 0;
        for (int done = 0; done < jobs.size(); done++) {
            Job job = jobs.get(done);
            try {
                run(job, new OutputFile(job.out()), backend);
            } catch (IOException | RuntimeException | OutOfMemoryError e) {
                String reason = Failures.describe(e);
                note(reason.contains(job.in().toString()) ? reason : job.in() + ": " + reason);
                failed++;
            }
            bar.accept((done + 1.0) / jobs.size());
        }
        if (failed > 0) {
            throw new IOException("%d of %d files failed".formatted(failed, jobs.size()));
        }
    }

    /** Computes a column from another, and hands it to {@code use} while it is there. */
    final void compute(Column values, String name, UnaryOperator<Node> work, Backend backend, User<Column> use)
            throws IOException {
        RunListener listener = listener();
        if (hasManyJobs) {
            // The one-line call keeps its pipeline, which spares a GPU a compilation for each file.
            use.accept(Winnow.compute(values, work, backend, listener));
            return;
        }
        Flow flow = new Flow();
        Node output = flow.output(work.apply(flow.input(name, values)));
        try (Pipeline pipeline = flow.compileForOneRun(backend)) {
            listener.planned(pipeline.explain());
            pipeline.run(listener::progressed);
            Column result = pipeline.output(output);
            listener.finished(pipeline.profile());
            use.accept(result);
        }
    }

    /** The bar for writing. A stream may lead to the terminal, where the bar would be mixed with the output. */
    final DoubleConsumer writing() {
        return writesToStream ? _ -> {} : progress().phase("writing");
    }

    static void requireNpyName(Path out) {
        if (ImageFormat.named(out).isPresent() || TableFormat.named(out).orElse(TableFormat.NPY) != TableFormat.NPY) {
            throw new WrongCall("a .npy array gives a .npy array, but " + out + " is named as an image or a table");
        }
    }
}
