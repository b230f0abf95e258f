package io.winnow.cli;

import io.winnow.Footprint;
import io.winnow.Shape;
import io.winnow.formats.file.InputFile;
import io.winnow.formats.npy.Npy;
import io.winnow.formats.table.WrongCall;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that give a window its shape. */
final class FootprintOptions {
    private static final Pattern SIZE = Pattern.compile("\\d{1,9}([xX]\\d{1,9}){0,2}");

    @Option(
            names = "--size",
            paramLabel = "SIZE",
            description = "A box: N, ROWSxCOLUMNS, or PLANESxROWSxCOLUMNS, which crosses the pages of a stack.")
    private @Nullable String size;

    @Option(
            names = "--radius",
            paramLabel = "R",
            description = "A disc within each page of an image, or a ball on every axis of an array.")
    private @Nullable Double radius;

    @Option(names = "--footprint", paramLabel = "F.npy", description = "The places at which this array is not 0.")
    private @Nullable Path maskFile;

    @Option(
            names = "--origin",
            split = ",",
            paramLabel = "O",
            description = "Shift the window towards the start of each axis, or of all, as SciPy does.")
    private List<Integer> origin = new ArrayList<>();

    private List<Integer> sides = List.of();
    private boolean[] mask = {};

    void prepare() throws IOException {
        if (Stream.of(size, radius, maskFile).filter(Objects::nonNull).count() != 1) {
            throw new WrongCall("give the window as one of --size, --radius and --footprint");
        } else if (size != null && !SIZE.matcher(size.strip()).matches()) {
            throw new WrongCall(
                    "--size is '" + size + "', but must be N, ROWSxCOLUMNS or PLANESxROWSxCOLUMNS, such as 5 or 4x7");
        } else if (radius != null && !(radius >= 0)) {
            throw new WrongCall("--radius is " + radius + ", but must be 0 or more");
        } else if (size != null) {
            sides = Pattern.compile("[xX]")
                    .splitAsStream(size.strip())
                    .map(Integer::valueOf)
                    .toList();
        } else if (maskFile != null) {
            try (InputFile file = new InputFile(maskFile);
                    Npy array = Npy.read(file, 3)) {
                sides = array.header().dimensions();
                mask = new boolean[array.column().length()];
                for (int cell = 0; cell < mask.length; cell++) {
                    mask[cell] = array.column().getDouble(cell) != 0;
                }
            }
        }
    }

    Footprint forImage() {
        return footprint(fitsAnyAxes() ? 2 : sides.size(), 0);
    }

    /**
     * To the library, a volume whose last axis has one element is an image. So such an array's axes are rotated until they are a volume's, and the
     * footprint's with them. That moves no element.
     */
    Footprint forArray(Npy array, InputFile file) {
        List<Integer> dimensions = array.header().dimensions();
        int axes = dimensions.size();
        boolean isOneRow = axes == 1 && sides.size() == 2 && sides.getFirst() == 1;
        if (!fitsAnyAxes() && sides.size() != axes && !isOneRow) {
            throw new WrongCall("%s has %d %s, but %s is %d-D"
                    .formatted(
                            size != null ? "--size " + size : maskFile,
                            sides.size(),
                            sides.size() == 1 ? "axis" : "axes",
                            file,
                            axes));
        }
        int turns = axes < 3 || dimensions.get(2) != 1 ? 0 : dimensions.get(1) != 1 ? 1 : 2;
        if (turns > 0) {
            int[] turned = rotated(dimensions, turns);
            array.column().reshape(new Shape(turned[0], turned[1], turned[2]));
        }
        return footprint(isOneRow ? 2 : axes, turns);
    }

    private boolean fitsAnyAxes() {
        return radius != null || (size != null && sides.size() == 1);
    }

    /** Each turn makes the last axis the first. */
    private Footprint footprint(int axes, int turns) {
        Footprint centred;
        if (radius != null) {
            centred = switch (axes) {
                case 1 -> Footprint.box((int) (2 * Math.floor(radius) + 1));
                case 2 -> Footprint.disc(radius);
                default -> Footprint.ball(radius);
            };
        } else if (maskFile != null) {
            centred = Footprint.of(rotatedMask(turns), rotated(sides, turns));
        } else {
            centred =
                    Footprint.box(rotated(fitsAnyAxes() ? Collections.nCopies(axes, sides.getFirst()) : sides, turns));
        }
        return origin.isEmpty() ? centred : centred.withOrigin(rotated(origin, turns));
    }

    private static int[] rotated(List<Integer> perAxis, int turns) {
        List<Integer> rotated = new ArrayList<>(perAxis);
        Collections.rotate(rotated, turns);
        return rotated.stream().mapToInt(Integer::intValue).toArray();
    }

    private boolean[] rotatedMask(int turns) {
        int moved = sides.subList(sides.size() - turns, sides.size()).stream().reduce(1, Math::multiplyExact);
        boolean[] rotated = new boolean[mask.length];
        for (int cell = 0; cell < mask.length; cell++) {
            rotated[cell % moved * (mask.length / moved) + cell / moved] = mask[cell];
        }
        return rotated;
    }
}
