package io.winnow.internal.cpu.sort;

/** A sort of a whole column of integers, for the runs in which they span a small range. Each value in that range has a counter. */
public interface CountingSort {
    /**
     * Returns false, and writes nothing, if the column is short or its keys are spread too widely.
     *
     * @param keysOnly whether to leave out what an argsort carries with its keys
     */
    boolean sortIfDense(int length, boolean keysOnly);

    /** After a sort, where the keys of each counter start, and then where the last ones end. */
    int[] starts();

    /** After a sort, finds the counter of each key in a block of the unsorted column. The array is the worker's own. */
    int[] countersOf(int worker, int from, int count);
}
