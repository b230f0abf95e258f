package io.winnow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class FootprintTest {
    @Test
    void aFootprintWithTheWrongAxesIsRefusedWhenItIsAdded() {
        Node image = new Flow().input("image", ColumnType.UINT8, Shape.of(4, 5));
        assertThatThrownBy(() -> image.rankFilter(Window.median(Footprint.box(3))))
                .hasMessageContaining("has 1 axis, which suits a plain column");
        assertThatThrownBy(() -> image.rankFilter(Window.median(Footprint.ball(1))))
                .hasMessageContaining("has 3 axes, but image is 4x5");
        assertThatThrownBy(() -> Footprint.box(1, 1, 1, 1)).hasMessageContaining("1 to 3 axes, but has 4");
        assertThatThrownBy(() -> Footprint.of(new boolean[5], 2, 3)).hasMessageContaining("needs 6 values, but has 5");
    }

    @Test
    void windowsAreEqualIfTheyFilterAlike() {
        Window cross = Window.median(
                Footprint.of(new boolean[] {false, true, false, true, true, true, false, true, false}, 3, 3));
        assertThat(Window.median(Footprint.disc(1)))
                .isEqualTo(cross)
                .hasSameHashCodeAs(cross)
                .isNotIn(
                        Window.median(3, 3),
                        cross.withFill(1),
                        cross.withNan(NanPolicy.IGNORE),
                        Window.median(Footprint.disc(1).withOrigin(1)));
    }
}
