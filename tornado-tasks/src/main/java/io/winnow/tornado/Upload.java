package io.winnow.tornado;

import io.winnow.internal.step.Buffer;
import io.winnow.tornado.kernel.Slots;
import io.winnow.tornado.launch.Pass;
import io.winnow.tornado.move.MoveLauncher;
import io.winnow.tornado.move.MoveSlots;
import io.winnow.tornado.runtime.Plan;
import io.winnow.tornado.runtime.workaround.Prefixes;
import io.winnow.tornado.runtime.workaround.UploadStamp;
import java.util.Map;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/** Copies an input to the device, and no more than twice what is in use, or one page. */
final class Upload {
    private final TornadoNativeArray array;
    private final Pass whole;
    private final int capacity;
    private final Prefixes prefixes;

    /** Its prefixes take up to {@code spareBytes} on the device. An input too long for them all goes whole. */
    Upload(Plan plan, TornadoNativeArray array, Buffer input, long spareBytes) {
        this.array = array;
        whole = plan.upload(array, UploadStamp.reader(array));
        capacity = input.capacity().length();
        MoveLauncher moves = MoveLauncher.ofWidth(input.width());
        prefixes = new Prefixes(
                array,
                input,
                spareBytes,
                prefix -> plan.uploadPart(array, prefix, UploadStamp.reader(prefix), moves.copyStrided(prefix, array)));
    }

    long prefixBytes() {
        return prefixes.bytes();
    }

    /** Returns how many elements it copied. */
    int run(int length) {
        Map.Entry<Integer, Pass> prefix = prefixes.holding(length);
        if (prefix == null) {
            UploadStamp.run(whole, array, 0, 1);
            return capacity;
        }
        int copied = prefix.getKey();
        Pass pass = prefix.getValue()
                .set(MoveSlots.FIRST, -Prefixes.SHIFT / array.getElementSize())
                .set(MoveSlots.STRIDE, 1)
                .set(Slots.LENGTH, copied);
        UploadStamp.run(pass, array, Prefixes.SHIFT, 1, copied);
        return copied;
    }
}
