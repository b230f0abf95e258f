package io.winnow.cli;

import io.winnow.Backend;
import io.winnow.Shape;
import io.winnow.examples.MedianFilter;
import io.winnow.examples.Neighbours;
import io.winnow.examples.NoisyVolume;
import io.winnow.examples.Particles;
import io.winnow.examples.PerGroup;
import io.winnow.examples.Pictured;
import io.winnow.examples.RaggedSegments;
import io.winnow.examples.Report;
import io.winnow.examples.RowsByColumn;
import io.winnow.examples.SmallArrays;
import io.winnow.examples.Spikes;
import io.winnow.examples.StructsByKey;
import io.winnow.examples.Transparency;
import io.winnow.formats.file.OutputFile;
import io.winnow.formats.image.ImageFormat;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "demo",
        description = "Runs the example pipelines, checks each result, and prints the backend and times.")
final class DemoCommand extends Subcommand {
    enum Example {
        MEDIAN,
        ROWS,
        ARRAYS,
        SEGMENTS,
        STRUCTS,
        GROUPS,
        TRANSPARENCY,
        NEIGHBOURS,
        PARTICLES,
        VOLUME,
        SPIKES
    }

    static final class ExampleName implements CommandLine.ITypeConverter<Example> {
        @Override
        public Example convert(String word) {
            return Words.parse(Example.class, word);
        }
    }

    @Parameters(
            arity = "0..1",
            paramLabel = "NAME",
            converter = ExampleName.class,
            description =
                    "median, rows, arrays, segments, structs, groups, transparency, neighbours, particles, volume or spikes. The default is all.")
    private @Nullable Example only;

    @Option(
            names = "--full",
            description = "Use full sizes: a 4K frame, 1920x1080 arrays, 30M structs. It needs many GB.")
    private boolean full;

    @Option(
            names = "--picture",
            paramLabel = "FILE",
            description =
                    "Where the example puts its picture. The default is NAME.png, or median-before-after.png. If all are run, this is the median's, and the others go beside it.")
    private @Nullable Path picture;

    @Override
    void run(Backend backend) throws IOException {
        for (Example which : only == null ? List.of(Example.values()) : List.of(only)) {
            switch (which) {
                case MEDIAN -> draw(which, () -> median(backend));
                case ROWS -> show(which, RowsByColumn.run(backend, full ? 10_000_000 : 300_000), "");
                case ARRAYS -> show(which, SmallArrays.run(backend, full ? 1920 * 1080 : 50_000), "");
                case SEGMENTS -> show(which, RaggedSegments.run(backend, full ? 66_355_200 : 1_000_000), "");
                case STRUCTS -> show(which, StructsByKey.run(backend, full ? 30_000_000 : 500_000), "");
                case GROUPS -> show(which, PerGroup.run(backend, full ? 10_000_000 : 200_000), "");
                case TRANSPARENCY -> draw(which, () -> Transparency.run(backend, full ? 1080 : 360, full ? 1920 : 640));
                case NEIGHBOURS -> draw(which, () -> Neighbours.run(backend, 50_000, 2000));
                case VOLUME ->
                    draw(
                            which,
                            () -> NoisyVolume.run(backend, full ? new Shape(128, 512, 512) : new Shape(16, 192, 256)));
                case SPIKES -> draw(which, () -> Spikes.run(backend, full ? 10_000 : 300));
                case PARTICLES ->
                    draw(
                            which,
                            () -> Particles.run(
                                    backend, full || backend.device().gpu() ? 4_000_000 : 250_000));
            }
        }
    }

    private void show(Example which, Report report, String more) {
        explain(report.explanation());
        out().printf("%-12s %s%s%n", Words.of(which), report, more).flush();
    }

    private void draw(Example which, Supplier<Pictured> example) throws IOException {
        Path path = pictureOf(which);
        ImageFormat format = fromArguments(() -> ImageFormat.of(path));
        confirmReplacing(List.of(new Job(List.of(), path)));
        OutputFile file = new OutputFile(path);
        Pictured result = example.get();
        file.write(out -> format.write(result.picture(), out));
        show(which, result.report(), "; see " + Terminal.escape(path.toString()));
    }

    private Path pictureOf(Example which) {
        String name = which == Example.MEDIAN ? "median-before-after.png" : Words.of(which) + ".png";
        if (picture == null) {
            return Path.of(name);
        }
        return only != null || which == Example.MEDIAN ? picture : picture.resolveSibling(name);
    }

    private Pictured median(Backend backend) {
        BufferedImage beforeAndAfter =
                new BufferedImage(2 * (full ? 3840 : 640), full ? 2160 : 480, BufferedImage.TYPE_BYTE_GRAY);
        return new Pictured(MedianFilter.run(backend, beforeAndAfter), beforeAndAfter);
    }
}
