package io.winnow.awt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.winnow.Column;
import io.winnow.Shape;
import java.awt.image.BufferedImage;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ImagesTest {
    static IntStream everyType() {
        return IntStream.rangeClosed(BufferedImage.TYPE_INT_RGB, BufferedImage.TYPE_BYTE_INDEXED);
    }

    @ParameterizedTest
    @MethodSource("everyType")
    void anImageOfAnyTypeKeepsItsColours(int type) {
        BufferedImage whole = new BufferedImage(7, 5, type);
        whole.setRGB(0, 0, 7, 5, new Random(type).ints(35).toArray(), 0, 7);
        BufferedImage part = whole.getSubimage(2, 1, 4, 3);
        BufferedImage back = Images.toImage(Images.toColumn(part));
        assertThat(back.getRGB(0, 0, 4, 3, null, 0, 4)).isEqualTo(part.getRGB(0, 0, 4, 3, null, 0, 4));
    }

    @Test
    void channelsAreRedGreenBlueHoweverTheyAreStored() {
        BufferedImage image = new BufferedImage(2, 1, BufferedImage.TYPE_3BYTE_BGR);
        image.setRGB(1, 0, 0x0A141E);
        Column pixels = Images.toColumn(image);
        assertThat(pixels.shape()).isEqualTo(new Shape(1, 2, 3));
        assertThat(pixels.toByteArray()).containsExactly(0, 0, 0, 10, 20, 30);
    }

    @Test
    void samplesKeepTheirValues() {
        Column deep = Column.of(new char[] {1, 40_000}).reshape(Shape.of(2, 1));
        assertThat(Images.toColumn(Images.toImage(deep)).getLong(1)).isEqualTo(40_000);
        assertThat(Images.toColumn(Images.toImage(Column.of(new short[] {-7}))).getLong(0))
                .isEqualTo(-7);
        assertThat(Images.toColumn(Images.toImage(Column.of(new float[] {-3.5f, 0.1f})))
                        .toFloatArray())
                .containsExactly(-3.5f, 0.1f);
    }

    @Test
    void aColumnThatIsNoImageIsRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Images.toImage(Column.of(new int[3])))
                .withMessageContaining("INT32: cast it");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Images.toImage(Column.of(new float[0])))
                .withMessageContaining("at least one pixel");
    }
}
