package io.winnow.arrow;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;

/** Drops the metadata that describes a table's rows as they stood, and would be false once they are moved or left out. */
public final class RowMetadata {
    /** Arrow leaves the keys to each program, so they are told by their words, as in {@code is_sorted} or {@code sort-key}. */
    private static final Pattern ABOUT_ROWS = Pattern.compile(
            "(?i)(?<![a-z])(sort(ed|ing)?(by)?|order(ed)?.?by|statistics|stats|(num|n).?rows|(row|null).?count)(?![a-z])");

    private RowMetadata() {}

    /** A copy of some metadata without its claims of an order or of statistics, as {@link ArrowTable#gather} leaves it. */
    public static Map<String, String> withoutClaims(Map<String, String> metadata) {
        Map<String, String> kept = new LinkedHashMap<>(metadata);
        kept.entrySet()
                .removeIf(entry -> ABOUT_ROWS.matcher(entry.getKey()).find()
                        || (entry.getKey().equals("r") && isKeyedDataTable(entry.getValue())));
        return kept;
    }

    /** The same for a field and its children. */
    public static Field withoutClaims(Field field) {
        return new Field(
                field.getName(),
                new FieldType(
                        field.isNullable(), field.getType(), field.getDictionary(), withoutClaims(field.getMetadata())),
                field.getChildren().stream().map(RowMetadata::withoutClaims).toList());
    }

    /** R saves a table's attributes with each word on a line. A data.table trusts its key and its indices in every search. */
    private static boolean isKeyedDataTable(String attributes) {
        return attributes.contains("\ndata.table\n")
                && (attributes.contains("\nsorted\n") || attributes.contains("\nindex\n"));
    }
}
