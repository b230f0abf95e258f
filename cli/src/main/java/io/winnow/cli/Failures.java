package io.winnow.cli;

import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;

/** The words for what went wrong. */
final class Failures {
    private Failures() {}

    static String describe(Throwable e) {
        return switch (e) {
            case NoSuchFileException missing -> missing.getFile() + ": no such file or folder";
            case AccessDeniedException denied -> denied.getFile() + ": permission denied";
            case UncheckedIOException unchecked -> describe(Objects.requireNonNull(unchecked.getCause()));
            case OutOfMemoryError _ ->
                "out of memory (" + e.getMessage() + "); WINNOW_JAVA_OPTS=-Xmx16g sets the heap's size";
            default -> Objects.requireNonNullElse(e.getMessage(), e.toString());
        };
    }
}
