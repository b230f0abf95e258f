package io.winnow.tornado;

import io.winnow.tornado.kernels.Control;
import java.util.ArrayList;
import java.util.List;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.WorkerGrid;

/**
 * A kernel with its arrays, and any scalars, which are compiled in.
 *
 * @param fixedItems how many items it works on whatever a run says, or -1
 * @param own whether it is a caller's method, which takes no control array and does not check in
 */
record Task(Kernel kernel, List<Object> arguments, int fixedItems, boolean own) {
    Task alwaysOver(int items) {
        return new Task(kernel, arguments, items, own);
    }

    /** Equal for tasks that compile to the same code. A caller's method may have the sizes of its arrays compiled in. */
    Object code() {
        return List.of(
                kernel.code().getClass(),
                arguments.stream()
                        .filter(argument -> own || argument instanceof Integer)
                        .toList());
    }

    /** The size of its grid in a run over so many items. */
    long threads(int items) {
        return kernel.threads(fixedItems < 0 ? items : fixedItems);
    }

    /** What it adds to {@link Control#RAN} in such a run. */
    int checkIn(int items) {
        if (kernel.isCooperative()) {
            return kernel.threadsPerGroup();
        }
        return !own && (fixedItems < 0 ? items : fixedItems) > 0 ? 1 : 0;
    }

    void size(WorkerGrid grid, int items) {
        grid.setGlobalWork(threads(items), 1, 1);
        grid.setLocalWork(kernel.threadsPerGroup(), 1, 1);
    }

    /** All that its method takes. */
    List<Object> parameters(KernelContext context, ControlArray control) {
        List<Object> all = new ArrayList<>(arguments);
        if (!own) {
            all.addFirst(control.array());
        }
        if (kernel.isCooperative()) {
            all.addFirst(context);
        }
        return all;
    }
}
