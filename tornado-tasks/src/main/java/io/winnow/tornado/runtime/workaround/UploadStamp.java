package io.winnow.tornado.runtime.workaround;

import static io.winnow.tornado.launch.Argument.CONTEXT;
import static io.winnow.tornado.launch.Argument.CONTROL;
import static io.winnow.tornado.launch.Argument.asIntArray;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import io.winnow.BackendException;
import io.winnow.tornado.kernel.Control;
import io.winnow.tornado.kernel.Slots;
import io.winnow.tornado.launch.Grid;
import io.winnow.tornado.launch.Pass;
import io.winnow.tornado.launch.Task;
import java.util.concurrent.atomic.AtomicInteger;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/** A copy that fails returns normally. So each upload carries a new stamp in the array's header, which a kernel reads back. */
public final class UploadStamp {
    /** Pipelines may share an input, and so its header. */
    private static final AtomicInteger STAMPS = new AtomicInteger();

    private UploadStamp() {}

    /** The task that reads the stamp, in the pass that uploads an array. */
    public static Task reader(TornadoNativeArray uploaded) {
        return Task.of(Grid.ONE_THREAD, Control::readStamp, CONTEXT, CONTROL, asIntArray(uploaded));
    }

    /** Runs a pass that uploads an array's memory from {@code shift} bytes into its header, and throws unless that arrived. */
    public static void run(Pass pass, TornadoNativeArray array, int shift, int... items) {
        int stamp = STAMPS.incrementAndGet();
        array.getSegmentWithHeader().set(JAVA_INT, TornadoNativeArray.ARRAY_HEADER - Integer.BYTES, stamp);
        pass.set(Slots.COUNT, 1 + shift / Integer.BYTES).run(items);
        if (pass.get(Slots.RESULT) != stamp) {
            throw new BackendException("an input did not reach the device");
        }
    }
}
