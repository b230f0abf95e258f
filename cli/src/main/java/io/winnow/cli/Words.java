package io.winnow.cli;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import picocli.CommandLine;
import picocli.CommandLine.TypeConversionException;

/** Enum constants as the command spells them: {@code odd-even} for {@code ODD_EVEN}. */
final class Words {
    private Words() {}

    static String of(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    static <E extends Enum<?>> void register(CommandLine line, Class<E> type) {
        line.registerConverter(type, word -> parse(type, word));
    }

    static <E extends Enum<?>> E parse(Class<E> type, String word) {
        List<E> constants = List.of(type.getEnumConstants());
        return constants.stream()
                .filter(constant -> of(constant).equalsIgnoreCase(word.replace('_', '-')))
                .findFirst()
                .orElseThrow(() -> new TypeConversionException("'%s' is not one of %s"
                        .formatted(word, constants.stream().map(Words::of).collect(Collectors.joining(", ")))));
    }
}
