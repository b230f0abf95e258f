package io.winnow.cli;

import io.winnow.Backend;
import io.winnow.Column;
import io.winnow.Flow;
import io.winnow.Node;
import io.winnow.Window;
import io.winnow.Winnow;
import io.winnow.formats.file.InputFile;
import io.winnow.formats.file.OutputFile;
import io.winnow.formats.image.ImageFile;
import io.winnow.formats.image.ImageFormat;
import io.winnow.formats.image.RankFilter;
import io.winnow.formats.npy.Npy;
import io.winnow.formats.npy.NpyHeader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "median",
        description =
                "Replaces each pixel with the median, or another rank, of the window round it, as scipy.ndimage does.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class MedianCommand extends Subcommand {
    @Parameters(
            index = "0",
            paramLabel = "IN",
            description = "A PNG, TIFF or JPEG image, or a .npy array of 1 to 3 dimensions; - is standard input.")
    private Path in;

    @Parameters(
            index = "1",
            paramLabel = "OUT",
            description =
                    "Where to write the result. An image's format follows its ending. It may be IN; - is standard output.")
    private Path out;

    @Mixin
    private WindowOptions windows;

    @Override
    void run(Backend backend) throws IOException {
        windows.prepare();
        OutputFile file = output(out, in);
        try (InputFile input = new InputFile(in)) {
            if (Npy.is(input)) {
                filterArray(input, backend, file);
            } else {
                filterImage(input, backend, file);
            }
        }
    }

    private void filterArray(InputFile input, Backend backend, OutputFile file) throws IOException {
        requireNpyName(out);
        try (Npy array = Npy.read(input, 3)) {
            NpyHeader header = array.header();
            filter(
                    array.column(),
                    fromArguments(() -> windows.forArray(array, input)),
                    backend,
                    result -> file.write(stream -> array.writeAlike(result, header.dimensions(), stream)));
        }
    }

    private void filterImage(InputFile input, Backend backend, OutputFile file) throws IOException {
        ImageFile image = new ImageFile(input.toString(), input.map());
        ImageFormat format = file.isStandard() ? image.format() : fromArguments(() -> ImageFormat.of(out));
        Pages pages = new Pages(backend);
        ImageFile.Filtered filtered =
                image.filter(format, type -> fromArguments(() -> windows.forImage(type)), pages, pages::done);
        file.write(filtered::writeTo);
    }

    /** Filters the pages of an image. The first is explained and has a bar of its own, and the rest share one. */
    private final class Pages implements RankFilter {
        private final Backend backend;
        private @Nullable DoubleConsumer bar;

        Pages(Backend backend) {
            this.backend = backend;
        }

        @Override
        public void apply(Column samples, Window window, Consumer<Column> use) throws IOException {
            if (bar == null) {
                filter(samples, window, backend, use::accept);
            } else {
                // The one-line call keeps its pipeline, which spares a GPU a compilation for each page.
                use.accept(fromArguments(() -> Winnow.rankFilter(samples, window, backend)));
            }
        }

        void done(double share) {
            bar = bar == null ? writing() : bar;
            bar.accept(share);
        }
    }

    private void filter(Column pixels, Window window, Backend backend, User<Column> use) throws IOException {
        Flow flow = new Flow();
        Node image = flow.input(in.toString(), pixels);
        runOnce(flow, fromArguments(() -> image.rankFilter(window)), backend, use);
    }
}
