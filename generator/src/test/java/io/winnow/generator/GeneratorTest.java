package io.winnow.generator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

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
        assertThat(unrolled("""
                static final int TWO = Other.ONE + 1;
                static void sum(int[] local, int n) {
                    int[] own = new int[TWO];
                    for (int k : Unroll.below(n, TWO)) { own[TWO - 1 - k] = local[k]; }
                }
                """))
                .contains(
                        "int own$0 = 0, own$1 = 0; { if (0 < n) { own$1 = local[0]; } if (1 < n) { own$0 = local[1]; } }");
    }

    @Test
    void aHelperIsWrittenOutWithoutCapturingItsCallersNames() {
        assertThat(unrolled("""
                static void run(int[] tile, int x, int y) { put(tile, y, x, x + 1, true); }
                @Expanded static void put(int[] to, int x, int y, int z, boolean now) {
                    int tile = x - y;
                    if (now) { to[z] = tile; } else { to[0] = 0; }
                }
                """))
                .contains("{ int z_1 = x + 1; int tile_1 = y - x; { tile[z_1] = tile_1; } }")
                .doesNotContain("put");
    }

    @Test
    void aPublicHelperOfAnotherClassIsWrittenOutWithThatClassesNames() {
        Source master =
                new Source(Path.of("Master.java"), "class Master { static void run(int[] tile) { Other.put(tile); } }");
        Source other = new Source(
                Path.of("Other.java"),
                "class Other { static final int ONE = 1; @Expanded public static void put(int[] to) { to[ONE] = plain(); } }");

        assertThat(Unroller.unroll(master, List.of(other)).text())
                .contains("tile[Other.ONE] = Other.plain();")
                .doesNotContain("put");
    }

    @Test
    void aPrivateArrayWithAVaryingIndexIsRefused() {
        assertThatThrownBy(() -> unrolled("static int f(int i) { int[] own = new int[2]; return own[i]; }"))
                .hasMessage("UnrolledMaster needs a constant, not i");
    }

    private static String unrolled(String members) {
        Source master = new Source(Path.of("Master.java"), "class Master {" + members + "}");
        Source other = new Source(Path.of("Other.java"), "class Other { static final int ONE = 1; }");
        return Unroller.unroll(master, List.of(other)).text().replaceAll("\\s+", " ");
    }
}
