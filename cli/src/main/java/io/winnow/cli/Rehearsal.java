package io.winnow.cli;

import io.winnow.Column;
import io.winnow.formats.file.OutputFile;
import io.winnow.formats.image.ImageFormat;
import io.winnow.formats.npy.Npy;
import io.winnow.formats.npy.NpyHeader;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Runs the usual commands on small files. The JVM records the classes that this loads and links in its ahead-of-time cache, and a later
 * launch then starts with that work done.
 */
public final class Rehearsal {
    private Rehearsal() {}

    public static void main(String[] args) throws IOException {
        System.setProperty("java.awt.headless", "true");
        Path folder = Files.createTempDirectory("winnow");
        try {
            writeInputs(folder);
            for (String call : List.of(
                    "sort a.npy b.npy",
                    "sort a.npy b.npy --by 0",
                    "median a.npy b.npy --size 3",
                    "median a.png b.png --size 5",
                    "median a.tif b.tif --size 3",
                    "sort a.csv b.csv --by name,value:desc",
                    "top a.csv b.csv --by day -k 2 --per name",
                    "quantiles a.csv b.csv --of value --at 0.5 --per name",
                    "rolling a.csv b.csv --of value --window 3",
                    "--help")) {
                String[] words = Stream.of(call.split(" "))
                        .map(word ->
                                word.matches("[ab]\\..*") ? folder.resolve(word).toString() : word)
                        .toArray(String[]::new);
                if (Main.commandLine(words).execute(words) != 0) {
                    throw new IllegalStateException("winnow " + call + " failed");
                }
            }
        } finally {
            try (Stream<Path> files = Files.walk(folder)) {
                for (Path file : files.toList().reversed()) {
                    Files.delete(file);
                }
            }
        }
    }

    private static void writeInputs(Path folder) throws IOException {
        Random random = new Random(1);
        Column values = Column.of(random.doubles(2000 * 32).toArray());
        List<Integer> sides = List.of(2000, 32);
        new OutputFile(folder.resolve("a.npy"))
                .write(out -> new Npy(
                                new NpyHeader(values.type(), false, ByteOrder.nativeOrder(), false, sides), values)
                        .writeAlike(values, sides, out));
        for (String name : List.of("a.png", "a.tif")) {
            Path file = folder.resolve(name);
            new OutputFile(file)
                    .write(out ->
                            ImageFormat.of(file).write(new BufferedImage(64, 64, BufferedImage.TYPE_3BYTE_BGR), out));
        }
        Files.writeString(
                folder.resolve("a.csv"),
                IntStream.range(0, 2000)
                        .mapToObj(row -> "n" + row % 7 + ",2024-01-1" + row % 10 + "," + random.nextDouble())
                        .collect(Collectors.joining("\n", "name,day,value\n", "\n")));
    }
}
