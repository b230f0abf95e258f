package io.winnow.formats.image;

import io.winnow.formats.image.tiff.Tag;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Which pages of a file are the planes of one volume. A microscope's file may interleave its channels, slices and times, and a window must never mix
 * two channels. A volume runs along the slices, or along time if there is only one slice.
 *
 * @param depth how many planes a volume has
 * @param stride how many pages apart they are
 */
record PageAxes(int depth, int stride) {
    private static final Pattern OME_PIXELS = Pattern.compile("<(?:\\w+:)?Pixels\\b[^>]*>");
    private static final Pattern TIFFFILE_SHAPE = Pattern.compile("\\A\\{\"shape\": \\[([\\d, ]+)]");

    private static final Pattern TIFFFILE_AXES = Pattern.compile("\"axes\": \"([A-Z]*)YX");

    static PageAxes of(List<Page> pages, String name) throws IOException {
        Page first = pages.getFirst();
        String description = first.tags().text(Tag.DESCRIPTION);
        Matcher ome = OME_PIXELS.matcher(description);
        Matcher shape = TIFFFILE_SHAPE.matcher(description);
        Matcher named = TIFFFILE_AXES.matcher(description);
        boolean isShaped = shape.find();
        Optional<PageAxes> axes;
        if (description.startsWith("ImageJ=")) {
            axes = ofImageJ(description, first, pages.size());
        } else if (ome.find()) {
            axes = ofOme(ome.group(), first, pages.size());
        } else if (isShaped && named.find() && named.group(1).matches(".*[CZT].*")) {
            axes = ofTifffile(named.group(1), shape.group(1), first, pages.size());
        } else {
            axes = Optional.of(new PageAxes(pages.size(), 1))
                    .filter(_ -> !isShaped || hasOneAxisOfPages(shape.group(1), pages.size()));
        }
        return axes.orElseThrow(() -> new IOException(
                "the %d pages of %s hold several volumes, and its description does not say which of them are the slices of one: save each volume alone, or as an ImageJ hyperstack"
                        .formatted(pages.size(), name)));
    }

    private static Optional<PageAxes> ofImageJ(String description, Page first, int pages) {
        ToIntFunction<String> count = axis -> number("(?m)^" + axis + "=(\\d{1,9})$", description);
        // Some writers count the samples of one pixel as ImageJ's channels.
        int planes = count.applyAsInt("slices") * count.applyAsInt("frames");
        int channels = first.channels() > 1 && planes == pages ? 1 : count.applyAsInt("channels");
        if (channels == 1 && planes == 1) {
            return Optional.of(new PageAxes(pages, 1));
        }
        return along(
                "CZT", Map.of('C', channels, 'Z', count.applyAsInt("slices"), 'T', count.applyAsInt("frames")), pages);
    }

    private static Optional<PageAxes> ofOme(String pixels, Page first, int pages) {
        ToIntFunction<String> size = axis -> number("\\bSize" + axis + "=[\"'](\\d{1,9})", pixels);
        Matcher order = Pattern.compile("DimensionOrder=[\"']XY(CZT|CTZ|ZCT|ZTC|TCZ|TZC)")
                .matcher(pixels);
        return order.find()
                ? along(
                        order.group(1),
                        Map.of(
                                'C',
                                size.applyAsInt("C") / first.channels(),
                                'Z',
                                size.applyAsInt("Z"),
                                'T',
                                size.applyAsInt("T")),
                        pages)
                : Optional.empty();
    }

    /** The letters are those before a page's own axes, of which the last changes fastest. That one may be the planes of one page's channels. */
    private static Optional<PageAxes> ofTifffile(String letters, String shape, Page first, int pages) {
        List<Integer> sides = Pattern.compile(", ")
                .splitAsStream(shape)
                .map(side -> number("(\\d{1,9})", side))
                .toList();
        Map<Character, Integer> sizes = new HashMap<>();
        StringBuilder order = new StringBuilder();
        for (int axis = 0; axis < Math.min(letters.length(), sides.size()); axis++) {
            boolean isWithinPage =
                    axis == letters.length() - 1 && sides.size() == letters.length() + 2 && first.channels() > 1;
            if (!isWithinPage) {
                sizes.put(letters.charAt(axis), sides.get(axis));
                order.insert(0, letters.charAt(axis));
            }
        }
        return along(sizes.containsKey('T') ? order.toString() : order + "T", sizes, pages);
    }

    /** The first axis of the order changes fastest. */
    private static Optional<PageAxes> along(String order, Map<Character, Integer> sizes, int pages) {
        ToDoubleFunction<String> product = axes -> axes.chars()
                .mapToDouble(axis -> sizes.getOrDefault((char) axis, 1))
                .reduce(1, (a, b) -> a * b);
        String axis = product.applyAsDouble("Z") > 1 ? "Z" : "T";
        return product.applyAsDouble(order) == pages
                ? Optional.of(new PageAxes((int) product.applyAsDouble(axis), (int)
                        product.applyAsDouble(order.substring(0, order.indexOf(axis)))))
                : Optional.empty();
    }

    private static boolean hasOneAxisOfPages(String shape, int pages) {
        return Pattern.compile(", ")
                .splitAsStream(shape)
                .dropWhile("1"::equals)
                .limit(1)
                .anyMatch(String.valueOf(pages)::equals);
    }

    private static int number(String pattern, String text) {
        Matcher found = Pattern.compile(pattern).matcher(text);
        return found.find() ? Integer.parseInt(found.group(1)) : 1;
    }

    /** The place of a page in its volume. */
    int plane(int page) {
        return page / stride % depth;
    }

    /** The page that is the first plane of a page's volume. */
    int first(int page) {
        return page - plane(page) * stride;
    }
}
