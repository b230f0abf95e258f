package io.winnow.contract;

import static io.winnow.ColumnType.BOOLEAN;
import static io.winnow.ColumnType.INT32;

import io.winnow.Flow;
import io.winnow.Node;
import io.winnow.Pipeline;
import io.winnow.Segments;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Segments of one kind in a flow under test, which are drawn afresh for each run. */
final class Division {

    enum Kind {
        WHOLE(0),
        /** Short enough for a network. */
        LENGTH_7(7),
        LENGTH_45(45),
        OFFSETS(0),
        FLAGS(0);

        final int length;

        Kind(int length) {
            this.length = length;
        }
    }

    /** Every kind divides a multiple of this. */
    static final int UNIT = 7 * 45;

    private final Kind kind;
    private final Node marks;
    private final Segments segments;

    Division(Flow flow, Kind kind, int capacity) {
        this.kind = kind;
        marks = flow.input(
                "marks", kind == Kind.FLAGS ? BOOLEAN : INT32, kind == Kind.FLAGS ? capacity : 2 * capacity + 9);
        segments = switch (kind) {
            case WHOLE -> Segments.whole();
            case LENGTH_7, LENGTH_45 -> Segments.ofLength(kind.length);
            case OFFSETS -> Segments.ofOffsets(marks);
            case FLAGS -> Segments.ofFlags(marks);
        };
    }

    Segments segments() {
        return segments;
    }

    /** The greatest length up to this one that the segments divide. */
    int fit(int length) {
        return kind.length == 0 ? length : length - length % kind.length;
    }

    /** Sets the segments of the next run, with one of them the longest allowed if they are ragged, and returns them. */
    int[] draw(Pipeline pipeline, int length, int longest, Random random) {
        if (kind == Kind.WHOLE) {
            return new int[] {0, length};
        } else if (kind.length > 0) {
            return IntStream.rangeClosed(0, length / kind.length)
                    .map(s -> s * kind.length)
                    .toArray();
        }
        boolean loose = kind == Kind.OFFSETS;
        int end = loose ? Math.max(0, length - random.nextInt(3)) : length;
        List<Integer> cuts = new ArrayList<>(List.of(loose ? Math.min(end, random.nextInt(3)) : 0));
        while (cuts.getLast() < end) {
            int gap = cuts.size() == 3
                    ? longest
                    : (int) Math.pow(random.nextDouble(), -1.5) - (loose ? random.nextInt(2) : 0);
            cuts.add(Math.min(end, cuts.getLast() + Math.min(gap, longest)));
        }
        int[] offsets = cuts.stream().mapToInt(Integer::intValue).toArray();
        if (loose) {
            pipeline.input(marks).copyFrom(offsets);
        } else {
            boolean[] flags = new boolean[length];
            IntStream.of(offsets).filter(i -> i < length).forEach(i -> flags[i] = i > 0 || random.nextBoolean());
            pipeline.input(marks).copyFrom(flags);
        }
        return offsets;
    }

    /** Offsets into a column of over 100,000: first of few segments, among them empty and tiny ones, and at last of many. */
    static List<int[]> longAndShort(int length) {
        return List.of(
                new int[] {0, length},
                new int[] {9000, 9000, 9001, 9008, 11_057, 90_000, 90_000, length - 5000},
                new int[] {0, 4096, 8192, length, length},
                new int[] {7},
                IntStream.range(0, 100).map(s -> s * s * 10).toArray());
    }
}
