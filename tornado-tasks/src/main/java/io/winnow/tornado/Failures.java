package io.winnow.tornado;

import io.winnow.BackendException;
import java.util.Objects;

/** Words what TornadoVM or a driver threw, and what to do about it. */
final class Failures {
    private Failures() {}

    static BackendException of(String failure, Throwable thrown) {
        String cause = summary(thrown);
        return new BackendException("%s: %s. %s".formatted(failure, cause, remedy(thrown, cause)), thrown);
    }

    /** One line, without the terminal colours and stack traces that TornadoVM puts in its messages. */
    private static String summary(Throwable thrown) {
        Throwable cause = thrown;
        while (cause.getMessage() == null && cause.getCause() != null) {
            cause = cause.getCause();
        }
        return Objects.requireNonNullElse(cause.getMessage(), cause.toString())
                .replaceAll("\u001B\\[[0-9;]*m|(?s)Stacktrace:.*|\\[ERROR]|(?s)To increase the .*", "")
                .replaceAll("\\s+", " ")
                .replaceAll("^ |[. ]+$", "");
    }

    private static String remedy(Throwable thrown, String cause) {
        String cure;
        if (cause.contains("Unable to allocate") || thrown instanceof OutOfMemoryError) {
            cure = "Lower -Dwinnow.memory, raise -Dtornado.device.memory";
        } else if (cause.matches(".*Buffer ?Overflow.*")) {
            cure = "Raise -Dtornado.tvm.maxbytecodesize";
        } else if (cause.contains("getLocalVariableTable")) {
            cure = "Compile your kernels with javac -g";
        } else if (cause.contains("to module tornado.runtime")) {
            cure = "Open the package of your kernels in module-info.java";
        } else if (cause.contains("JNI Library not found")) {
            cure = "Launch without the drivers that cannot load, as scripts/flags does";
        } else {
            cure = "Try another driver";
        }
        return cure + ", or use the backend cpu";
    }
}
