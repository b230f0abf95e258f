package io.winnow.formats.parquet;

import java.util.List;
import java.util.stream.Stream;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Type.Repetition;

/**
 * A column, or a part of a nested one, as a leaf, a struct or a list. Parquet stores only leaves. Beside each value, a definition level counts
 * the parts above it that are present, and a repetition level tells in which list it starts a new element.
 *
 * @param definition the level at which this part is not null. One more means that a list is not empty.
 * @param repetition for a list, the level of its elements after the first
 * @param leaves those below it, or itself
 */
record Part(
        Type type,
        Kind kind,
        boolean nullable,
        int definition,
        int repetition,
        List<Part> children,
        List<ColumnDescriptor> leaves) {
    enum Kind {
        LEAF,
        STRUCT,
        LIST,
        MAP
    }

    /** As deep as Arrow goes. */
    private static final int DEEPEST = 64;

    static List<Part> columnsOf(MessageType schema) {
        return schema.getFields().stream()
                .map(column -> of(column, List.of(), 0, 0))
                .toList();
    }

    /** The path and the levels are those of its parent. */
    private static Part of(Type type, List<String> above, int definition, int repetition) {
        if (type.isRepetition(Repetition.REPEATED)) {
            return list(
                    type,
                    Kind.LIST,
                    false,
                    definition,
                    repetition,
                    single(type, above, false, definition + 1, repetition + 1));
        }
        boolean nullable = type.isRepetition(Repetition.OPTIONAL);
        return single(type, above, nullable, definition + (nullable ? 1 : 0), repetition);
    }

    private static Part single(Type type, List<String> above, boolean nullable, int definition, int repetition) {
        List<String> path = pathOf(type, above);
        if (type.isPrimitive()) {
            ColumnDescriptor leaf =
                    new ColumnDescriptor(path.toArray(String[]::new), type.asPrimitiveType(), repetition, definition);
            return new Part(type, Kind.LEAF, nullable, definition, repetition, List.of(), List.of(leaf));
        }
        GroupType group = type.asGroupType();
        LogicalTypeAnnotation meaning = group.getLogicalTypeAnnotation();
        boolean isMap = meaning instanceof LogicalTypeAnnotation.MapLogicalTypeAnnotation
                || meaning instanceof LogicalTypeAnnotation.MapKeyValueTypeAnnotation;
        boolean wrapsRepeated = group.getFieldCount() == 1 && group.getType(0).isRepetition(Repetition.REPEATED);
        if (wrapsRepeated && (isMap || meaning instanceof LogicalTypeAnnotation.ListLogicalTypeAnnotation)) {
            Type repeated = group.getType(0);
            Part element = isMap || isElement(repeated, group)
                    ? single(repeated, path, false, definition + 1, repetition + 1)
                    : of(repeated.asGroupType().getType(0), pathOf(repeated, path), definition + 1, repetition + 1);
            boolean hasPairs = isMap && element.children.size() == 2 && !element.children.getFirst().nullable;
            return list(type, hasPairs ? Kind.MAP : Kind.LIST, nullable, definition, repetition, element);
        }
        List<Part> children = group.getFields().stream()
                .map(child -> of(child, path, definition, repetition))
                .toList();
        return new Part(
                type,
                Kind.STRUCT,
                nullable,
                definition,
                repetition,
                children,
                children.stream().flatMap(child -> child.leaves.stream()).toList());
    }

    private static Part list(Type type, Kind kind, boolean nullable, int definition, int repetition, Part element) {
        return new Part(type, kind, nullable, definition, repetition + 1, List.of(element), element.leaves);
    }

    /** A list's repeated group usually wraps its element. These are the specification's rules for older files, in which it is the element. */
    private static boolean isElement(Type repeated, GroupType list) {
        return repeated.isPrimitive()
                || repeated.asGroupType().getFieldCount() != 1
                || repeated.asGroupType().getType(0).isRepetition(Repetition.REPEATED)
                || repeated.getName().equals("array")
                || repeated.getName().equals(list.getName() + "_tuple");
    }

    private static List<String> pathOf(Type type, List<String> above) {
        if (above.size() > 2 * DEEPEST) {
            throw new UnsupportedOperationException("its fields are nested more than " + DEEPEST + " deep");
        }
        return Stream.concat(above.stream(), Stream.of(type.getName())).toList();
    }
}
