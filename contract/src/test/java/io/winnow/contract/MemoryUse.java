package io.winnow.contract;

import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.management.ManagementFactory;
import java.util.Locale;
import java.util.Optional;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/**
 * Megabytes in use: live on the heap, taken from glibc's {@code malloc}, and on an NVIDIA GPU. A CPU
 * device's memory comes from {@code malloc}.
 */
record MemoryUse(double heap, double malloc, double device) {
    /** The first fifth of the turns warm the JVM up. Its compiler's own memory comes and goes by tens of MB. */
    static void assertFlat(String what, int turns, IntConsumer turn) {
        int warm = turns / 5;
        IntStream.range(0, warm).forEach(turn);
        MemoryUse before = now();
        IntStream.range(warm, warm + turns).forEach(turn);
        MemoryUse after = now();
        System.out.printf("%d %s: from %s to %s%n", turns, what, before, after);
        assertThat(after.heap - before.heap).as("MB more of heap").isLessThan(8);
        assertThat(after.malloc - before.malloc).as("MB more of native memory").isLessThan(64);
        assertThat(after.device - before.device).as("MB more of device memory").isLessThan(16);
    }

    private static MemoryUse now() {
        System.gc();
        return new MemoryUse(
                ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() / 1e6, mallocBytes() / 1e6, onGpu());
    }

    @SuppressWarnings("restricted")
    private static long mallocBytes() {
        Linker linker = Linker.nativeLinker();
        Optional<MemorySegment> mallinfo = linker.defaultLookup().find("mallinfo2");
        assumeTrue(mallinfo.isPresent(), "measuring native memory needs glibc 2.33");
        MemoryLayout fields = MemoryLayout.structLayout(MemoryLayout.sequenceLayout(10, JAVA_LONG));
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment info =
                    (MemorySegment) linker.downcallHandle(mallinfo.orElseThrow(), FunctionDescriptor.of(fields))
                            .invoke(arena);
            int mapped = 4;
            int inUse = 7;
            return info.getAtIndex(JAVA_LONG, mapped) + info.getAtIndex(JAVA_LONG, inUse);
        } catch (Throwable e) {
            throw new IllegalStateException(e);
        }
    }

    /** For the whole card, so nothing else may be using it. Only {@code scripts/soak} can count on that. */
    private static double onGpu() {
        if (!Boolean.getBoolean("winnow.test.soak")
                || !Suite.BACKEND.device().description().contains("NVIDIA")) {
            return 0;
        }
        try (BufferedReader lines = new ProcessBuilder(
                        "nvidia-smi", "--query-gpu=memory.used", "--format=csv,noheader,nounits")
                .start()
                .inputReader()) {
            return lines.lines().mapToDouble(Double::parseDouble).sum();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public String toString() {
        return String.format(Locale.ROOT, "%.1f MB of heap, %.1f native and %.0f on a GPU", heap, malloc, device);
    }
}
