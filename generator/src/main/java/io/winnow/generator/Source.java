package io.winnow.generator;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A Java source file, at a path relative to its source root. */
record Source(Path path, String text) {

    String className() {
        return path.getFileName().toString().replace(".java", "");
    }

    /** A generated class in the same package, which says where it came from. */
    Source derive(String name, String code) {
        String notice = text.startsWith("// Generated") ? "" : "// Generated from " + className() + ": edit that.\n";
        return new Source(path.resolveSibling(name + ".java"), notice + code);
    }

    static List<Source> readAll(Path root) throws IOException {
        List<Source> sources = new ArrayList<>();
        try (Stream<Path> files = Files.walk(root)) {
            for (Path file : files.filter(f -> f.toString().endsWith(".java")).toList()) {
                sources.add(new Source(root.relativize(file), Files.readString(file)));
            }
        }
        return sources;
    }

    /** Makes {@code root} hold just these sources. Unchanged files keep their times, so javac skips them. */
    static void writeAll(Path root, List<Source> sources) throws IOException {
        List<Source> present = readAll(Files.createDirectories(root));
        for (Source old : present) {
            if (!sources.contains(old)) {
                Files.delete(root.resolve(old.path));
            }
        }
        for (Source source : sources) {
            if (!present.contains(source)) {
                Path file = root.resolve(source.path);
                Files.createDirectories(file.getParent());
                Files.writeString(file, source.text);
            }
        }
    }
}
