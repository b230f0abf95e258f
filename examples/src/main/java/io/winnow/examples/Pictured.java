package io.winnow.examples;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import javax.imageio.ImageIO;

/** How an example went, and a picture of its result. */
public record Pictured(Report report, BufferedImage picture) {
    /** Prints the report, and writes the picture to the working folder. */
    void show(String name) throws IOException {
        System.out.println(report);
        ImageIO.write(picture, "png", Path.of(name + ".png").toFile());
    }
}
