package io.winnow;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.function.Function;

/** A column of a {@link Table} to order its rows by: {@code Key.descending("delay").nullsFirst()}. */
public final class Key {
    private final String column;
    private final Direction direction;
    private final Nulls nulls;

    private Key(String column, Direction direction, Nulls nulls) {
        this.column = requireNonNull(column, "column");
        this.direction = direction;
        this.nulls = nulls;
    }

    /** From the least value up, and then the nulls. */
    public static Key ascending(String column) {
        return new Key(column, Direction.ASCENDING, Nulls.LAST);
    }

    /** From the greatest value down, and then the nulls. */
    public static Key descending(String column) {
        return new Key(column, Direction.DESCENDING, Nulls.LAST);
    }

    /** This key with its nulls before its values. */
    public Key nullsFirst() {
        return new Key(column, direction, Nulls.FIRST);
    }

    /** The column's name. */
    public String column() {
        return column;
    }

    /**
     * The order of these keys in a flow.
     *
     * @param nodes gives the node of a column's name
     */
    public static Order order(List<Key> keys, Function<String, Node> nodes) {
        Order order = null;
        for (Key key : keys) {
            Node node = nodes.apply(key.column);
            order = order == null
                    ? Order.by(node, key.direction, key.nulls)
                    : order.then(node, key.direction, key.nulls);
        }
        if (order == null) {
            throw new IllegalArgumentException("an order needs at least one key, but has none");
        }
        return order;
    }

    @Override
    public String toString() {
        return "%s %s, nulls %s".formatted(column, direction, nulls);
    }
}
