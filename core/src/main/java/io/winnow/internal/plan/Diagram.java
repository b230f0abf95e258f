package io.winnow.internal.plan;

import static java.util.Objects.requireNonNull;

import io.winnow.internal.step.Buffer;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The nodes of a flow as the caller wrote them, drawn as a Mermaid flowchart.
 *
 * @param <N> the type of the nodes
 */
public final class Diagram<N> {
    /** Mathematics, directives, line breaks and icons work even when escaped, unless a zero-width space splits their marks. */
    private static final Pattern READ_AFTER_UNESCAPING =
            Pattern.compile("(?<=\\$)(?=\\$)|(?<=%)(?=%)|(?<=\\\\)(?=n)|(?<=:)(?=fa-)");

    private record Box<N>(int id, String label, Buffer data, List<N> sources) {}

    private final SequencedMap<N, Box<N>> boxes = new LinkedHashMap<>();
    private final Map<N, N> aliases = new HashMap<>();
    private final Set<N> rowByRow = new HashSet<>();

    public N add(N node, String label, Buffer data, List<N> sources) {
        boxes.put(
                node,
                new Box<>(
                        boxes.size(),
                        label,
                        data,
                        sources.stream()
                                .map(source -> aliases.getOrDefault(source, source))
                                .toList()));
        return node;
    }

    /** Has a node that the caller never sees go by the box of another, and returns it. */
    public N alias(N shown, N hidden) {
        aliases.put(hidden, aliases.getOrDefault(shown, shown));
        return hidden;
    }

    /** Notes that each element of a node depends only on those at its own place in its sources, and returns it. */
    public N rowByRow(N node) {
        rowByRow.add(node);
        return node;
    }

    /** The earliest operation behind a node, or the node's own, in which a row's result can depend on other rows. */
    public Optional<String> operationAcrossRows(N result) {
        Set<N> needed = new HashSet<>(Set.of(result));
        String earliest = null;
        for (Map.Entry<N, Box<N>> entry : boxes.reversed().entrySet()) {
            if (needed.contains(entry.getKey())) {
                needed.addAll(entry.getValue().sources);
                earliest = rowByRow.contains(entry.getKey()) ? earliest : entry.getValue().label;
            }
        }
        return Optional.ofNullable(earliest);
    }

    /** Inputs are rounded, and outputs have double sides. */
    public String toMermaid(Set<N> outputs) {
        StringBuilder text = new StringBuilder("flowchart TD\n");
        boxes.forEach((node, box) -> {
            String label =
                    "\"%s<br>%s\"".formatted(escape(box.label), escape(box.data.type() + " " + box.data.capacity()));
            String shape = box.sources.isEmpty() ? "([" + label + "])" : "[" + label + "]";
            text.append("    n" + box.id + (outputs.contains(node) ? "[[" + label + "]]" : shape) + "\n");
            for (N source : box.sources) {
                text.append("    n" + requireNonNull(boxes.get(source)).id + " --> n" + box.id + "\n");
            }
        });
        return text.toString();
    }

    /** Mermaid reads syntax, directives, Markdown and HTML in labels, so only what is sure to be plain goes as it is. */
    private static String escape(String text) {
        return READ_AFTER_UNESCAPING
                .matcher(text)
                .replaceAll("\u200B")
                .codePoints()
                .mapToObj(
                        c -> isPlain(c) ? Character.toString(c) : "#" + (Character.isISOControl(c) ? 0xFFFD : c) + ";")
                .collect(Collectors.joining())
                .replaceAll("(?<=direction) |^ ", "#32;");
    }

    private static boolean isPlain(int c) {
        return c < 0x80 && (Character.isLetterOrDigit(c) || c == ' ' || c == ',');
    }
}
