package io.winnow.tornado.runtime.cache;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import uk.ac.manchester.tornado.api.common.Access;

/**
 * What TornadoVM made of one kernel.
 *
 * @param function its name in the source
 * @param accesses whether it reads or writes each argument, from which TornadoVM decides what to copy
 */
record Generated(String function, List<Access> accesses, String source) {
    static Generated parse(String text) {
        String[] parts = text.split("\n", 3);
        return new Generated(
                parts[0], Stream.of(parts[1].split(" ")).map(Access::valueOf).toList(), parts[2]);
    }

    String format() {
        return String.join(
                "\n", function, accesses.stream().map(Access::name).collect(Collectors.joining(" ")), source);
    }

    String sourceAs(String otherName) {
        return source.replaceAll("\\b" + Pattern.quote(function) + "\\b", otherName);
    }
}
