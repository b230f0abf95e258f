package io.winnow.generator;

import io.winnow.spi.Network;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * For each class {@code X} that calls {@code LongRegisters} or {@code Unroll}, writes {@code UnrolledX}, in which those calls are
 * straight-line code on scalar variables. Then writes the twins of all classes.
 *
 * <p>TornadoVM cannot inline a helper as large as a network, and only scalars are sure to stay in registers. The
 * expansion always has {@link Network#REGISTERS} wires and guards each with the call's length, which is a constant by
 * the time TornadoVM compiles it, so one method serves every length.
 */
final class NetworkUnroller {
    private static final Pattern CALL = Pattern.compile("(?:LongRegisters|Unroll)\\.(sort|argsort|times)\\(");
    private static final Pattern PRIVATE_ARRAY = Pattern.compile("(\\w+)\\[] (\\w+) = new \\w+\\[[^]]+];");
    private static final Pattern ONE_PARAMETER = Pattern.compile("(?s)(\\w+) ->\\s*(.*)");
    private static final Pattern TWO_PARAMETERS = Pattern.compile("(?s)\\((\\w+), (\\w+)\\) ->\\s*(.*)");

    /** On 64 bits, two XORs cost less than a second comparison. */
    private static final String EXCHANGE_KEYS = """
            if (%2$d < %3$s) { long least = Math.min(key%1$d, key%2$d); \
            key%2$d ^= key%1$d ^ least; key%1$d = least; }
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
            String expansion = call.group(1).equals("times")
                    ? loop(arguments)
                    : network(call.group(1).equals("argsort"), arguments);
            code = code.substring(0, call.start()) + expansion + code.substring(end + 1);
        }
        return master.derive(
                name,
                withScalars(code)
                        .replaceFirst(
                                "(?m)^public final class",
                                "@SuppressWarnings({\"UnusedVariable\", \"ComplexBooleanConstant\"})\n$0"));
    }

    /** Declares a scalar for each element of each private array, and uses it wherever an unrolled index names it. */
    private static String withScalars(String code) {
        for (Matcher array = PRIVATE_ARRAY.matcher(code); array.find(); array = PRIVATE_ARRAY.matcher(code)) {
            String name = array.group(2);
            String scalars = IntStream.range(0, Network.REGISTERS)
                    .mapToObj(k -> name + k + " = 0")
                    .collect(Collectors.joining(", "));
            code = array.replaceFirst(array.group(1) + " " + scalars + ";")
                    .replaceAll("\\b" + name + "\\[#(\\d+)]", name + "$1");
        }
        return code.replaceAll("\\[#(\\d+)]", "[$1]");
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

    private static String loop(List<String> arguments) {
        Matcher body = lambda(ONE_PARAMETER, arguments.get(1));
        StringBuilder code = new StringBuilder("{\n");
        String count = arguments.getFirst();
        int most = count.matches("\\d+") ? Integer.parseInt(count) : Network.REGISTERS;
        for (int k = 0; k < most; k++) {
            code.append(guarded(k, count, body.group(1), statement(body.group(2))));
        }
        return code.append("}").toString();
    }

    private static String network(boolean indexed, List<String> arguments) {
        String length = arguments.getFirst();
        Matcher load = lambda(ONE_PARAMETER, arguments.get(1));
        Matcher store = lambda(TWO_PARAMETERS, arguments.get(2));

        StringBuilder code = new StringBuilder("{\n");
        for (int wire = 0; wire < Network.REGISTERS; wire++) {
            code.append((indexed ? "long key%1$d = 0; int from%1$d = %1$d; " : "long key%1$d = 0; ").formatted(wire));
            code.append(guarded(wire, length, load.group(1), "key%d = %s;".formatted(wire, load.group(2))));
        }
        Network network = Network.batcher(Network.REGISTERS);
        for (int c = 0; c < network.size(); c++) {
            code.append(
                    String.format(indexed ? EXCHANGE_PAIRS : EXCHANGE_KEYS, network.low(c), network.high(c), length));
        }
        for (int wire = 0; wire < Network.REGISTERS; wire++) {
            String result = (indexed ? "int %s = from%d; " : "long %s = key%d; ").formatted(store.group(2), wire);
            code.append(guarded(wire, length, store.group(1), result + statement(store.group(3))));
        }
        return code.append("}").toString();
    }

    /** One turn of an unrolled loop. An index that is just the variable is marked for {@link #withScalars}. */
    private static String guarded(int index, String count, String variable, String statements) {
        return "if (%1$d < %2$s) { int %3$s = %1$d; %4$s }\n"
                .formatted(index, count, variable, statements.replace("[" + variable + "]", "[#" + index + "]"));
    }

    private static String statement(String lambdaBody) {
        return lambdaBody.endsWith("}") ? lambdaBody : lambdaBody + ";";
    }

    private static Matcher lambda(Pattern form, String argument) {
        Matcher matcher = form.matcher(argument);
        if (!matcher.matches()) {
            throw new IllegalArgumentException("an unrolled call takes lambdas written in place, not: " + argument);
        }
        return matcher;
    }
}
