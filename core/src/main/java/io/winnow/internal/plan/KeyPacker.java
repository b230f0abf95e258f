package io.winnow.internal.plan;

import static io.winnow.ColumnType.INT32;
import static io.winnow.ColumnType.INT64;
import static io.winnow.ColumnType.UINT32;
import static io.winnow.ColumnType.UINT64;

import io.winnow.Direction;
import io.winnow.Nulls;
import io.winnow.Operator;
import io.winnow.internal.memory.Elements;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.Check;
import io.winnow.internal.step.Term;
import java.util.ArrayList;
import java.util.List;

/** Packs neighbouring keys of an order into one integer of up to 64 bits, so that one sort does the work of several. */
record KeyPacker(Elementwise elements) {
    /** Keys without nulls that give the same order, and the same ties. Whether all NaNs tie is settled here for those that are packed. */
    List<SortKey> pack(List<SortKey> keys, boolean nansTie) {
        List<List<SortKey>> words = new ArrayList<>();
        int free = 0;
        for (SortKey part : SortKey.parts(keys)) {
            if (bits(part) > free) {
                words.add(new ArrayList<>());
                free = Long.SIZE;
            }
            words.getLast().add(part);
            free -= bits(part);
        }
        return words.stream()
                .map(parts -> parts.size() == 1 ? parts.getFirst() : word(parts, nansTie))
                .toList();
    }

    /** Each part is a digit that counts from 0, and the first is the most significant. */
    private SortKey word(List<SortKey> parts, boolean nansTie) {
        boolean isLong = parts.stream().mapToInt(KeyPacker::bits).sum() > Integer.SIZE;
        Buffer first = parts.getFirst().data();
        Buffer word = digit(parts.getFirst(), isLong, nansTie);
        for (SortKey part : parts.subList(1, parts.size())) {
            word = elements.combine(
                    elements.apply(word, Operator.TIMES, 1L << bits(part)),
                    Operator.PLUS,
                    digit(part, isLong, nansTie),
                    List.of(new Check.SameLength(first, part.data())));
        }
        return new SortKey(new Value(elements.cast(word, isLong ? UINT64 : UINT32)), Direction.ASCENDING, Nulls.LAST);
    }

    private Buffer digit(SortKey part, boolean isLong, boolean nansTie) {
        Buffer key = elements.cast(
                elements.recode(elements.widen(part.data()), Term.Recode.Coding.ENCODE, part.order(nansTie), INT32),
                isLong ? INT64 : INT32);
        long values = 1L << bits(part);
        // Descending keys are inverted, which takes those of a narrow unsigned type below 0.
        long ifUnsigned = part.direction() == Direction.ASCENDING ? 0 : -values;
        long least = part.data().type().isSigned() || bits(part) == Integer.SIZE ? -values / 2 : ifUnsigned;
        return least == 0 ? key : elements.apply(key, Operator.MINUS, least);
    }

    private static int bits(SortKey part) {
        return Elements.valueBits(part.data().type());
    }
}
