package io.winnow.tasks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.winnow.Backend;
import io.winnow.ColumnType;
import io.winnow.Flow;
import java.lang.reflect.Field;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** TornadoVM stops inlining at a kernel's 20,000th graph node. It parses the other helpers on several threads, which share a static field. */
class InliningTest {
    @Test
    void theLargestKernelLeavesNoHelperToBeParsedApart() throws ReflectiveOperationException {
        assumeTrue(!Devices.BACKEND.equals(Backend.CPU), "it needs a TornadoVM device");
        Flow flow = new Flow();
        flow.output(flow.input("x", ColumnType.FLOAT32, 1 << 18).times(3).mod(7));
        flow.compile(Devices.BACKEND).close();

        Field parsed = Class.forName("uk.ac.manchester.tornado.runtime.sketcher.TornadoSketcher")
                .getDeclaredField("cache");
        parsed.setAccessible(true);
        assertThat(((Map<?, ?>) parsed.get(null)).keySet().stream().map(String::valueOf))
                .anyMatch(method -> method.contains("storeLong"))
                .noneMatch(method -> method.matches(".*(Operations|Conversions|Layout|AnyArray)\\..*"));
    }
}
