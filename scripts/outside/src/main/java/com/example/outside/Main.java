package com.example.outside;

import static io.winnow.ColumnType.FLOAT32;
import static io.winnow.ColumnType.INT64;
import static io.winnow.Direction.DESCENDING;

import io.winnow.Flow;
import io.winnow.Node;
import io.winnow.Pipeline;
import io.winnow.Segments;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Random;
import java.util.stream.IntStream;

/** Runs one flow on the configured backend, checks it against the JDK, and says where it ran. */
public final class Main {
    private static final int BATCH = 8;
    private static final int LENGTH = 5_000 * BATCH;

    private Main() {}

    public static void main(String[] args) {
        Random random = new Random(1);
        long[] ids = random.longs(LENGTH).toArray();
        float[] scores = new float[LENGTH];
        for (int i = 0; i < LENGTH; i++) {
            scores[i] = random.nextInt(-500, 500) / 4f;
        }

        Flow flow = new Flow();
        Node score = flow.input("score", FLOAT32, LENGTH);
        Node id = flow.input("id", INT64, LENGTH);
        Node ranked = flow.output(id.sortBy(score, DESCENDING));
        Node batches = flow.output(score.sort(Segments.ofLength(BATCH)));
        try (Pipeline pipeline = flow.compile()) {
            pipeline.input(score).copyFrom(scores);
            pipeline.input(id).copyFrom(ids);
            pipeline.run();
            if (!Arrays.equals(pipeline.output(ranked).toLongArray(), ranked(ids, scores))
                    || !Arrays.equals(pipeline.output(batches).toFloatArray(), batches(scores))) {
                throw new IllegalStateException("wrong result from " + pipeline.explain());
            }
            System.out.printf(
                    "right on %s, from the %s path%n",
                    pipeline.profile().backend(), Flow.class.getModule().isNamed() ? "module" : "class");
        }
    }

    private static long[] ranked(long[] ids, float[] scores) {
        return IntStream.range(0, LENGTH)
                .boxed()
                .sorted(Comparator.comparing(i -> scores[i], Comparator.reverseOrder()))
                .mapToLong(i -> ids[i])
                .toArray();
    }

    private static float[] batches(float[] scores) {
        float[] sorted = scores.clone();
        for (int start = 0; start < LENGTH; start += BATCH) {
            Arrays.sort(sorted, start, start + BATCH);
        }
        return sorted;
    }
}
