package io.winnow.generator;

import io.winnow.spi.Network;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * For each class {@code X} that calls {@code LongRegisters}, writes {@code UnrolledX}, in which those calls are
 * straight-line code on scalar variables. Then writes the twins of all classes.
 *
 * <p>TornadoVM cannot inline a helper as large as a network, and only scalars are sure to stay in registers. The
 * expansion always has {@link Network#REGISTERS} wires and guards each with the call's length, which is a constant by
 * the time TornadoVM compiles it, so one method serves every length.
 */
final class NetworkUnroller {
    private static final Pattern CALL = Pattern.compile("LongRegisters\\.(sort|argsort)\\(");
    private static final Pattern LOAD = Pattern.compile("(?s)(\\w+) ->\\s*(.*)");
    private static final Pattern STORE = Pattern.compile("(?s)\\((\\w+), (\\w+)\\) ->\\s*(.*)");

    private static final String EXCHANGE_KEYS = """
            if (%2$d < %3$s) { long least = Math.min(key%1$d, key%2$d); \
            key%2$d = Math.max(key%1$d, key%2$d); key%1$d = least; }
            """;
    private static final String EXCHANGE_PAIRS = """
            if (%2$d < %3$s) { int earlier = LongRegisters.first(key%1$d, from%1$d, key%2$d, from%2$d); \
            from%2$d = from%1$d ^ from%2$d ^ earlier; from%1$d = earlier; }
            """ + EXCHANGE_KEYS;

    private NetworkUnroller() {}

    /** Takes the source root and the folder to write. */
    public static void main(String[] args) throws IOException {
        List<Source> sources = Source.readAll(Path.of(args[0]));
        List<Source> unrolled = sources.stream()
                .filter(NetworkUnroller::hasCalls)
                .map(NetworkUnroller::unroll)
                .toList();
        List<Source> masters = Stream.concat(sources.stream().filter(s -> !hasCalls(s)), unrolled.stream())
                .toList();
        Source.writeAll(
                Path.of(args[1]),
                Stream.concat(unrolled.stream(), TwinWriter.twinsOf(masters).stream())
                        .toList());
    }

    private static boolean hasCalls(Source source) {
        return CALL.matcher(source.text()).find();
    }

    static Source unroll(Source master) {
        String name = "Unrolled" + master.className();
        String code = master.text().replaceAll("\\b" + master.className() + "\\b", name);
        for (Matcher call = CALL.matcher(code); call.find(); call = CALL.matcher(code)) {
            List<String> arguments = new ArrayList<>();
            int end = code.indexOf(';', readArguments(code, call.end(), arguments));
            String expansion = expand(call.group(1).equals("argsort"), arguments);
            code = code.substring(0, call.start()) + expansion + code.substring(end + 1);
        }
        return master.derive(name, code);
    }

    /** Splits at the commas outside brackets, and returns the place of the closing parenthesis. */
    private static int readArguments(String code, int from, List<String> arguments) {
        int depth = 0;
        int start = from;
        for (int i = from; ; i++) {
            char c = code.charAt(i);
            if (depth == 0 && (c == ',' || c == ')')) {
                arguments.add(code.substring(start, i).strip());
                start = i + 1;
                if (c == ')') {
                    return i;
                }
            }
            depth += "([{".indexOf(c) >= 0 ? 1 : ")]}".indexOf(c) >= 0 ? -1 : 0;
        }
    }

    private static String expand(boolean indexed, List<String> arguments) {
        String length = arguments.getFirst();
        Matcher load = lambda(LOAD, arguments.get(1));
        Matcher store = lambda(STORE, arguments.get(2));
        String storeBody = store.group(3).endsWith("}") ? store.group(3) : store.group(3) + ";";

        StringBuilder code = new StringBuilder("{\n");
        for (int wire = 0; wire < Network.REGISTERS; wire++) {
            code.append(indexed ? "int from%1$d = %1$d; ".formatted(wire) : "");
            code.append("long key%1$d = 0; if (%1$d < %2$s) { int %3$s = %1$d; key%1$d = %4$s; }\n"
                    .formatted(wire, length, load.group(1), load.group(2)));
        }
        Network network = Network.batcher(Network.REGISTERS);
        for (int c = 0; c < network.size(); c++) {
            code.append(
                    String.format(indexed ? EXCHANGE_PAIRS : EXCHANGE_KEYS, network.low(c), network.high(c), length));
        }
        for (int wire = 0; wire < Network.REGISTERS; wire++) {
            String result = indexed ? "int %s = from%d" : "long %s = key%d";
            code.append("if (%1$d < %2$s) { int %3$s = %1$d; %4$s; %5$s }\n"
                    .formatted(wire, length, store.group(1), result.formatted(store.group(2), wire), storeBody));
        }
        return code.append("}").toString();
    }

    private static Matcher lambda(Pattern form, String argument) {
        Matcher matcher = form.matcher(argument);
        if (!matcher.matches()) {
            throw new IllegalArgumentException("LongRegisters takes lambdas written in place, not: " + argument);
        }
        return matcher;
    }
}
