package io.winnow.cli;

import java.nio.file.Path;
import java.util.List;

/** One output, and the inputs that it is made of. Only a table may have several. */
record Job(List<Path> inputs, Path out) {
    Path in() {
        return inputs.getFirst();
    }
}
