package io.winnow.benchmarks;

import com.google.gson.Gson;
import io.winnow.Backend;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.VerboseMode;

/** The one JMH benchmark. It finds a contender by name, perhaps in another JVM, and leaves what it learns in a file. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.SampleTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@SuppressWarnings("NullAway.Init") // JMH sets the fields.
public class Bout {
    static final int WINNOW = -1;

    @Param("")
    String backend;

    @Param("")
    String key;

    /** The place of a peer in its case, or {@link #WINNOW}. */
    @Param("0")
    int side;

    @Param("")
    String file;

    private Contender contender;

    /** For JMH. */
    public Bout() {}

    static Measurement measure(Backend backend, Case workload, int side, Pace pace, boolean quick, String... flags)
            throws IOException {
        Path file = Files.createTempFile("winnow-bout", ".json");
        try {
            double millis = new Runner(pace.options(quick, flags)
                            .include(Bout.class.getName())
                            .param("backend", backend.name())
                            .param("key", workload.key())
                            .param("side", String.valueOf(side))
                            .param("file", file.toString())
                            .verbosity(VerboseMode.SILENT)
                            .shouldFailOnError(true)
                            .build())
                    .runSingle()
                    .getPrimaryResult()
                    .getStatistics()
                    .getPercentile(50);
            Measurement untimed = new Gson().fromJson(Files.readString(file), Measurement.class);
            return new Measurement(millis, untimed.checksum(), untimed.facts());
        } catch (RunnerException e) {
            throw new IOException(workload.key() + " failed", e);
        } finally {
            Files.delete(file);
        }
    }

    @Setup(Level.Trial)
    public void prepare() {
        Case workload = Catalogue.find(Backend.named(backend), key);
        contender = side == WINNOW
                ? workload.winnow().get()
                : ((Peer.InJvm) workload.peers().get(side).source()).contender().get();
    }

    @Setup(Level.Invocation)
    public void reset() {
        contender.reset();
    }

    @Benchmark
    public void run() {
        contender.run();
    }

    @TearDown(Level.Trial)
    public void finish() throws IOException {
        try (Contender done = contender) {
            Files.writeString(Path.of(file), new Gson().toJson(new Measurement(0, done.checksum(), done.facts())));
        }
    }
}
