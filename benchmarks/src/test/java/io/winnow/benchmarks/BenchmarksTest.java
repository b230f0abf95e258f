package io.winnow.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.winnow.Backend;
import io.winnow.Column;
import io.winnow.Shape;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BenchmarksTest {

    @Test
    void theChecksumIsAsThePeersDefineIt() {
        assertThat(Checksum.of(Column.of(new int[] {5, -1}), Column.of(new byte[] {1, 0, 1})))
                .isEqualTo(31 * (5 + 3 * 0xFFFF_FFFFL) + 1 + 5);
        Column shorts = Column.of(new short[] {-1, 7, 2}).makeNullable();
        shorts.setNull(1);
        assertThat(Checksum.of(shorts)).isEqualTo(0xFFFF + 5 * 2);
        Column image = Column.of(IntStream.range(0, 12).toArray()).reshape(Shape.of(3, 4));
        assertThat(Checksum.ofInterior(image, 3)).isEqualTo(5 + 3 * 6);
    }

    @Test
    void theJsonMarksOnlyTheFastestPeerWithABarAndKeepsAMissingOne() {
        List<Row> rows = Referee.withOneBar(List.of(
                new Row("C1", "a case", 2, "missing", true, 1.5, null),
                new Row("C1", "a case", 2, "slower", true, 1.5, 4.0),
                new Row("C1", "a case", 2, "faster", true, 1.5, 3.0),
                new Row("C1", "a case", 2, "reported", false, 1.5, 2.0)));
        assertThat(rows).filteredOn(Row::bar).extracting(Row::peer).containsExactly("faster");
        assertThat(Row.toJson(rows.subList(0, 1))).isEqualToIgnoringWhitespace("""
                [{"id": "C1", "case": "a case", "threads": 2, "peer": "missing", "bar": false,
                  "winnow_ms": 1.5, "peer_ms": null}]
                """);
    }

    @Test
    void everyCaseHasAKeyOfItsOwnAndAPeer() {
        List<Case> cases = Catalogue.ENTRIES.stream()
                .flatMap(entry -> entry.cases().apply(Backend.PTX))
                .toList();
        assertThat(cases).extracting(Case::key).doesNotHaveDuplicates();
        assertThat(cases).allSatisfy(workload -> assertThat(workload.peers()).isNotEmpty());
        assertThatThrownBy(() -> Catalogue.select(List.of("C1", "G11")))
                .hasMessageStartingWith("there is no row 'G11'");
    }
}
