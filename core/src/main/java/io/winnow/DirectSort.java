package io.winnow;

import io.winnow.internal.cpu.sort.JdkSort;
import io.winnow.internal.step.Tuning;

/** The one-line sorts that need no plan: a whole column, on the CPU, for which the JDK's sort will do. */
final class DirectSort {
    private DirectSort() {}

    /** Returns whether it sorted the column. It leaves anything unusual, and so every refusal, to the planner. */
    static boolean sort(Column values, Option[] options) {
        Backend backend = null;
        Direction direction = null;
        for (Option option : options) {
            if (option instanceof Backend given && backend == null) {
                backend = given;
            } else if (option instanceof Direction given && direction == null) {
                direction = given;
            } else {
                return false;
            }
        }
        values.requireOpen("values");
        return !values.isNullable()
                && suits(values, backend == null ? Backend.configured() : backend)
                && JdkSort.sort(values.rawMemory(), values.type(), values.length(), direction == Direction.DESCENDING);
    }

    private static boolean suits(Column values, Backend backend) {
        boolean isShort = values.length() <= Tuning.DEFAULT.cpu().blockLength();
        return backend.is(Backend.CPU)
                ? isShort || (backend.threads() == 1 && JdkSort.keepsUp(values.type()))
                : isShort && backend.is(Backend.AUTO);
    }
}
