package io.winnow.cli;

import io.winnow.Backend;
import io.winnow.Column;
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

@Command(
        name = "median",
        description =
                "Replaces each pixel with the median, or another rank, of the window round it, as scipy.ndimage does. It reads PNG, TIFF, JPEG and .npy, and an image's format follows the ending of OUT.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class MedianCommand extends FileCommand {
    @Mixin
    private WindowOptions windows;

    @Override
    public boolean takes(Path file) {
        return ImageFormat.named(file).isPresent() || InputFile.endsIn(file, "npy");
    }

    @Override
    public boolean joins(Path file) {
        return false;
    }

    @Override
    public String outputName(Path file) {
        return String.valueOf(file.getFileName());
    }

    @Override
    void prepare() throws IOException {
        windows.prepare();
    }

    @Override
    void run(Job job, OutputFile file, Backend backend) throws IOException {
        try (InputFile input = new InputFile(job.in())) {
            if (Npy.is(input)) {
                requireNpyName(job.out());
                filterArray(input, backend, file);
            } else {
                filterImage(input, job.out(), backend, file);
            }
        }
    }

    private void filterArray(InputFile input, Backend backend, OutputFile file) throws IOException {
        try (Npy array = Npy.read(input, 3)) {
            NpyHeader header = array.header();
            filter(
                    input,
                    array.column(),
                    fromArguments(() -> windows.forArray(array, input)),
                    backend,
                    result -> file.write(stream -> array.writeAlike(result, header.dimensions(), stream)));
        }
    }

    private void filterImage(InputFile input, Path out, Backend backend, OutputFile file) throws IOException {
        ImageFile image = new ImageFile(input.toString(), input.map());
        ImageFormat format = file.isStandard() ? image.format() : fromArguments(() -> ImageFormat.of(out));
        Pages pages = new Pages(input, backend);
        ImageFile.Filtered filtered =
                image.filter(format, type -> fromArguments(() -> windows.forImage(type)), pages, pages::done);
        file.write(filtered::writeTo);
    }

    /** Filters the pages of an image. The first is explained and has a bar of its own, and the rest share one. */
    private final class Pages implements RankFilter {
        private final InputFile input;
        private final Backend backend;
        private @Nullable DoubleConsumer bar;

        Pages(InputFile input, Backend backend) {
            this.input = input;
            this.backend = backend;
        }

        @Override
        public void apply(Column samples, Window window, Consumer<Column> use) throws IOException {
            if (bar == null) {
                filter(input, samples, window, backend, use::accept);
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

    private void filter(InputFile input, Column pixels, Window window, Backend backend, User<Column> use)
            throws IOException {
        compute(pixels, input.toString(), image -> fromArguments(() -> image.rankFilter(window)), backend, use);
    }
}
