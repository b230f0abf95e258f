package io.winnow.tornado.runtime.cache;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.winnow.Backend;
import io.winnow.Column;
import io.winnow.ColumnType;
import io.winnow.Flow;
import io.winnow.Node;
import io.winnow.Pipeline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An entry is written by moving a new file into place, so a file that is still the same one was not compiled again. */
class KernelCacheTest {
    private static final Backend BACKEND = Backend.named(System.getProperty("winnow.test.backend", "cpu"));

    @TempDir
    Path home;

    @BeforeEach
    void needsADevice() {
        assumeTrue(!BACKEND.equals(Backend.CPU), "these tests need a TornadoVM device, and the backend is cpu");
        System.setProperty(CacheFolder.PROPERTY, home.toString());
    }

    @AfterEach
    void restore() {
        System.clearProperty(CacheFolder.PROPERTY);
        System.clearProperty("tornado.unheard.of");
    }

    @Test
    void aLaterPipelineTakesTheKeptCodeUnlessItIsDamagedOrStale() throws IOException {
        check(x -> x.times(x), 1, 4, 9, 16);
        Map<Path, Object> first = entries();
        assertThat(first).isNotEmpty();
        check(x -> x.times(x), 1, 4, 9, 16);
        assertThat(entries()).isEqualTo(first);

        // This formula differs only in what is compiled into its kernel.
        check(x -> x.plus(x), 2, 4, 6, 8);
        assertThat(entries()).hasSizeGreaterThan(first.size()).containsAllEntriesOf(first);

        for (Path file : first.keySet()) {
            Files.writeString(file, Files.readString(file).replace("mul", "add").replace(" * ", " + ") + " ");
        }
        check(x -> x.times(x), 1, 4, 9, 16);
        Map<Path, Object> mended = entries();
        first.forEach(
                (file, identity) -> assertThat(mended.get(file)).isNotNull().isNotEqualTo(identity));

        System.setProperty("tornado.unheard.of", "true");
        check(x -> x.times(x), 1, 4, 9, 16);
        assertThat(entries()).hasSize(mended.size() + first.size());
    }

    /** A long sort has several kernels in one graph, for which TornadoVM's own prebuilt tasks would all run the first. */
    @Test
    void eachKeptKernelOfAGraphRunsItsOwnCode() throws IOException {
        int[] values = new Random(1).ints(100_000).toArray();
        int[] sorted = IntStream.of(values).sorted().toArray();
        assertThat(computed(values, Node::sort)).isEqualTo(sorted);
        Map<Path, Object> first = entries();
        assertThat(computed(values, Node::sort)).isEqualTo(sorted);
        assertThat(entries()).hasSizeGreaterThan(2).isEqualTo(first);
    }

    /** A short input is uploaded by a graph of its own, which first runs when the cache's files are gone. */
    @Test
    void keptCodeUploadsInputsOfEveryLength() {
        for (int launch = 0; launch < 2; launch++) {
            Flow flow = new Flow();
            Node ints = flow.input("ints", ColumnType.INT32, 100_000);
            Node longs = flow.input("longs", ColumnType.INT64, 100_000);
            Node sums = flow.output(longs.plus(ints.cast(ColumnType.INT64)));
            try (Pipeline pipeline = flow.compile(BACKEND)) {
                for (int length : new int[] {20_000, 3, 100_000, 3000}) {
                    pipeline.input(ints).copyFrom(IntStream.range(0, length).toArray());
                    pipeline.input(longs)
                            .copyFrom(LongStream.range(0, length)
                                    .map(i -> length - i)
                                    .toArray());
                    pipeline.run();
                    assertThat(pipeline.output(sums).toLongArray())
                            .hasSize(length)
                            .containsOnly(length);
                }
            }
        }
    }

    @Test
    void itCanBeTurnedOff() {
        System.setProperty(CacheFolder.PROPERTY, "off");
        check(x -> x.times(x), 1, 4, 9, 16);
        assertThat(Path.of("off")).doesNotExist();
    }

    private static void check(UnaryOperator<Node> formula, int... expected) {
        assertThat(computed(new int[] {3, 1, 4, 2}, x -> formula.apply(x.sort())))
                .containsExactly(expected);
    }

    private static int[] computed(int[] values, UnaryOperator<Node> work) {
        Flow flow = new Flow();
        Node out = flow.output(work.apply(flow.input("x", Column.of(values))));
        try (Pipeline pipeline = flow.compile(BACKEND)) {
            pipeline.run();
            return pipeline.output(out).toIntArray();
        }
    }

    private Map<Path, Object> entries() throws IOException {
        Map<Path, Object> entries = new HashMap<>();
        try (Stream<Path> files = Files.list(home.resolve("kernels"))) {
            for (Path file : files.toList()) {
                entries.put(
                        file,
                        Files.readAttributes(file, BasicFileAttributes.class).fileKey());
            }
        }
        return entries;
    }
}
