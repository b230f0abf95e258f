package io.winnow.tornado.runtime;

import io.winnow.BackendException;
import io.winnow.tornado.runtime.workaround.Shutdown;
import java.util.Objects;

/** Words what TornadoVM or a driver threw, and what to do about it. */
public final class Failures {
    private Failures() {}

    public static BackendException of(String failure, Throwable thrown) {
        return new BackendException(describe(failure, thrown, ", or use the backend cpu"), thrown);
    }

    /** The CPU cannot stand in for a caller's graph. */
    public static BackendException ofCallersGraph(Throwable thrown) {
        return new BackendException(describe("the graph failed", thrown, ""), thrown);
    }

    private static String describe(String failure, Throwable thrown, String lastResort) {
        String cause = summary(thrown);
        return failure + ": " + cause + (Shutdown.hasBegun() ? "" : ". " + remedy(thrown, cause) + lastResort);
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
        if (cause.contains("Unable to allocate") || thrown instanceof OutOfMemoryError) {
            return "Lower -Dwinnow.memory, raise -Dtornado.device.memory";
        } else if (cause.matches(".*Buffer ?Overflow.*")) {
            return "Raise -Dtornado.tvm.maxbytecodesize";
        } else if (cause.contains("getLocalVariableTable")) {
            return "Compile your kernels with javac -g";
        } else if (cause.contains("to module tornado.runtime")) {
            return "Open the package of your kernels in module-info.java";
        } else if (graalAsserts()) {
            return "Add -da:jdk.graal.compiler... -da:uk.ac.manchester.tornado... after -ea, as scripts/flags does";
        } else if (cause.contains("JNI Library not found")) {
            return "Launch without the drivers that cannot load, as scripts/flags does";
        }
        return "Try another driver";
    }

    /** TornadoVM breaks some of Graal's assertions, in errors of many kinds, so nothing works while those are on. */
    private static boolean graalAsserts() {
        return ModuleLayer.boot()
                .findModule("jdk.graal.compiler")
                .map(graal -> Class.forName(graal, "jdk.graal.compiler.graph.Node"))
                .filter(Class::desiredAssertionStatus)
                .isPresent();
    }
}
