package io.winnow.tornado.runtime;

import io.winnow.tornado.launch.Pass;
import io.winnow.tornado.launch.Task;
import java.util.List;
import java.util.Optional;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/** Where lowered steps go: to a {@link Plan} of Winnow's, a {@link Recording} for a caller's graph, or a {@link MemoryNeed}. */
public interface PassTarget {
    /** A device array whose host memory holds nothing. */
    TornadoNativeArray scratch(int length, int width);

    Pass pass(Task... tasks);

    /** Passes that always run one after another, and of which only the last has anything to tell the host. */
    default List<Pass> inSuccession(List<List<Task>> parts) {
        return parts.stream().map(tasks -> pass(tasks.toArray(Task[]::new))).toList();
    }

    /** This, if it is a plan. */
    default Optional<Plan> plan() {
        return Optional.empty();
    }
}
