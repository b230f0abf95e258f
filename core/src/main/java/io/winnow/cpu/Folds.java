package io.winnow.cpu;

import io.winnow.ColumnType;
import io.winnow.spi.Elements;
import io.winnow.spi.Step;
import io.winnow.spi.Step.Scan.Form;
import io.winnow.spi.Tuning;
import java.lang.foreign.MemorySegment;

/** Scan and reduce. One thread folds each segment from left to right, so no result depends on the thread count. */
record Folds(Step.Scan scan, MemorySegment values, MemorySegment out) {
    private static final int SPAN = Tuning.DEFAULT.cpuBlockLength();

    void run(Bounds bounds, Workers workers) {
        ColumnType type = scan.values().type();
        bounds.forBatches(workers, SPAN, (_, first, end) -> {
            for (int segment = first; segment < end; segment++) {
                long total = fold(bounds.start(segment), bounds.start(segment + 1));
                if (scan.form() == Form.TOTAL) {
                    Elements.set(out, type, segment, total);
                }
            }
        });
        if (scan.form() != Form.TOTAL) {
            bounds.forOutsiders(workers, SPAN, (_, from, to) -> {
                for (int i = from; i < to; i++) {
                    fold(i, i + 1);
                }
            });
        }
    }

    private long fold(int from, int to) {
        ColumnType type = scan.values().type();
        long running = scan.empty();
        for (int i = from; i < to; i++) {
            long before = running;
            long value = Elements.get(values, type, i);
            running = i == from ? value : combine(before, value, type.isFloating());
            if (scan.form() != Form.TOTAL) {
                Elements.set(out, type, i, scan.form() == Form.INCLUSIVE ? running : before);
            }
        }
        return running;
    }

    private long combine(long a, long b, boolean floating) {
        return switch (scan.reduction()) {
            case SUM -> floating ? bits(value(a) + value(b)) : a + b;
            case PRODUCT -> floating ? bits(value(a) * value(b)) : a * b;
            case MIN -> Math.min(a, b);
            case MAX -> Math.max(a, b);
        };
    }

    private static double value(long bits) {
        return Double.longBitsToDouble(bits);
    }

    private static long bits(double value) {
        return Double.doubleToRawLongBits(value);
    }
}
