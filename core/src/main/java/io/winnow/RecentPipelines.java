package io.winnow;

import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.Program;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import java.util.stream.IntStream;

/** The pipelines that one-line calls last compiled for a GPU. The least recently used are closed to make room. */
final class RecentPipelines {
    static final int MOST = 8;

    /** Of all their inputs and outputs. */
    static final long MOST_BYTES = 256L << 20;

    private record Key(Program program, List<Long> constants, Backend backend) {}

    /** One thread drives the device in any case, so calls lose little by taking turns. */
    private static final ReentrantLock LOCK = new ReentrantLock();

    private static final SequencedMap<Key, Pipeline> KEPT = new LinkedHashMap<>();

    private RecentPipelines() {}

    /** Does the work on a pipeline of this flow or an equal one. One that is bound to the caller's columns is not kept. */
    static <T> T use(Flow flow, Backend backend, Function<Pipeline, T> work) {
        List<Long> constants = flow.constants().columns().values().stream()
                .flatMap(column -> IntStream.range(0, column.length()).mapToObj(column::bits))
                .toList();
        Key key = new Key(flow.program(), constants, backend);
        if (flow.ports().isBound() || bytes(key) > MOST_BYTES) {
            try (Pipeline pipeline = flow.compile(backend)) {
                return work.apply(pipeline);
            }
        }
        LOCK.lock();
        try {
            return work.apply(find(key, flow));
        } catch (BackendException e) {
            try (Pipeline _ = KEPT.remove(key)) {
                throw e;
            }
        } finally {
            LOCK.unlock();
        }
    }

    private static Pipeline find(Key key, Flow flow) {
        Pipeline pipeline = KEPT.get(key);
        if (pipeline == null) {
            while (KEPT.size() >= MOST
                    || KEPT.keySet().stream().mapToLong(RecentPipelines::bytes).sum() + bytes(key) > MOST_BYTES) {
                Objects.requireNonNull(KEPT.pollFirstEntry()).getValue().close();
            }
            pipeline = flow.compile(key.backend);
        }
        KEPT.putLast(key, pipeline);
        return pipeline;
    }

    private static long bytes(Key key) {
        return key.program.ports().stream().mapToLong(Buffer::byteSize).sum();
    }
}
