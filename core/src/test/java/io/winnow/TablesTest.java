package io.winnow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class TablesTest {
    private static final long PAST_DOUBLES = (1L << 53) + 1;

    private final Table table = Table.of("shop", Column.of(new int[] {7, 3, 7, 3, 7}))
            .with("id", Column.of(new long[] {PAST_DOUBLES + 2, 5, PAST_DOUBLES, 5, 1}));

    @Test
    void sortedGroupsGiveTheFirstRowOfEachAndExactQuantiles() {
        SortedGroups groups = Tables.sortedGroups(table, "id", List.of("shop"), Backend.CPU);
        assertThat(groups.firstRows().toIntArray()).containsExactly(1, 0);
        assertThat(groups.values().exactQuantile(0.5).toLongArray()).containsExactly(5, PAST_DOUBLES);
    }

    @Test
    void aListenerHearsThePlanThenTheProgressThenTheProfile() {
        List<String> heard = new ArrayList<>();
        RunListener listener = new RunListener() {
            @Override
            public void planned(String explanation) {
                heard.add(explanation);
            }

            @Override
            public void progressed(double share) {
                heard.add("done " + share);
            }

            @Override
            public void finished(Profile profile) {
                heard.add("ran on " + profile.backend());
            }
        };
        assertThat(Tables.top(table, 1, List.of(Key.ascending("id")), List.of("shop"), Backend.CPU, listener))
                .containsExactly(1, 4);
        assertThat(heard.getFirst()).contains("top(");
        assertThat(heard).endsWith("done 1.0", "ran on cpu");
    }

    @Test
    void twoListenersAreRefused() {
        assertThatThrownBy(() -> Tables.unique(table, List.of("shop"), new RunListener() {}, new RunListener() {}))
                .hasMessageContaining("give one RunListener");
    }
}
