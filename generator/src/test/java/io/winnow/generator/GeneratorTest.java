package io.winnow.generator;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class GeneratorTest {

    @Test
    void aTwinChangesTypesAndNamesButNotWordsOrProse() {
        Source master = new Source(Path.of("LongSum.java"), """
                @Twins({int.class, double.class})
                class LongSum { long longest = Long.MAX_VALUE + LONG_STEP; List<Long> asLong; } // a long one
                """);
        assertThat(TwinWriter.twinsOf(List.of(master)))
                .extracting(Source::className)
                .containsExactly("IntSum", "DoubleSum");
        assertThat(TwinWriter.twinsOf(List.of(master)).getFirst().text()).isEqualTo("""
                // Generated from LongSum: edit that.
                class IntSum { int longest = Integer.MAX_VALUE + INT_STEP; List<Integer> asInt; } // a long one
                """);
    }

    @Test
    void anUnrolledLoopUsesScalarsForPrivateArraysOnly() {
        Source master = new Source(
                Path.of("Sum.java"),
                "class Sum { int[] own = new int[2]; Unroll.times(2, k -> own[k] = f(local[k], k)); }");
        assertThat(NetworkUnroller.unroll(master).text())
                .contains("class UnrolledSum { int own0 = 0, own1 = 0,")
                .contains("if (1 < 2) { int k = 1; own1 = f(local[1], k); }\n} }");
    }
}
