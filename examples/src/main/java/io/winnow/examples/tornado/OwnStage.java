package io.winnow.examples.tornado;

import io.winnow.Backend;
import io.winnow.Column;
import io.winnow.Flow;
import io.winnow.Node;
import io.winnow.Operator;
import io.winnow.Pipeline;
import io.winnow.tasks.Stages;
import java.util.Arrays;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

/** A method of ours as a stage of a flow, between built-in operations. The same flow runs on a GPU and on the CPU. */
public final class OwnStage {
    private OwnStage() {}

    public static void squaredLength(FloatArray x, FloatArray y, FloatArray out) {
        for (@Parallel int i = 0; i < out.getSize(); i++) {
            out.set(i, x.get(i) * x.get(i) + y.get(i) * y.get(i));
        }
    }

    /** The positions of four points, from the nearest to (1, 0). */
    public static int[] run(Backend backend) {
        Flow flow = new Flow();
        Node x = flow.input("x", Column.of(new float[] {4, 1, -1, 2}));
        Node y = flow.input("y", Column.of(new float[] {4, 0, 2, 1}));
        Node order = flow.output(Stages.of(OwnStage::squaredLength, x.apply(Operator.MINUS, 1), y)
                .argsort());
        try (Pipeline pipeline = flow.compile(backend)) {
            pipeline.run();
            return pipeline.output(order).toIntArray();
        }
    }

    public static void main(String[] args) {
        System.out.println(Arrays.toString(run(Backend.configured())));
    }
}
