package io.winnow.cli;

import java.util.Objects;
import picocli.CommandLine.IVersionProvider;

/** What {@code --version} prints. */
final class Versions implements IVersionProvider {
    @Override
    public String[] getVersion() {
        return new String[] {
            "Winnow "
                    + Objects.requireNonNullElse(
                            Versions.class.getPackage().getImplementationVersion(), "(not built as a jar)"),
            "Java %s (%s)".formatted(Runtime.version(), System.getProperty("java.vendor")),
            "TornadoVM " + System.getProperty("winnow.internal.tornadoVersion", "not found")
        };
    }
}
