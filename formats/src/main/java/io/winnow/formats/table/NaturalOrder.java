package io.winnow.formats.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.winnow.Backend;
import io.winnow.Column;
import io.winnow.Texts;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The order of text in which a run of digits counts as one number, so that file2 comes before file10. The rest goes by code point. */
public final class NaturalOrder {
    /** A digit that stands alone takes six bytes in a key, and one more where the text is repeated. */
    private static final int MOST_GROWTH = 7;

    private NaturalOrder() {}

    /** The rank of each text, or null where it is null. Only texts that are equal tie, so 1 comes before 01. */
    public static Column ranks(int count, IntFunction<@Nullable String> texts) {
        ByteArrayOutputStream keys = new ByteArrayOutputStream();
        int[] offsets = new int[count + 1];
        BitSet nulls = new BitSet();
        for (int row = 0; row < count; row++) {
            String text = texts.apply(row);
            if (text == null) {
                nulls.set(row);
            } else {
                keys.writeBytes(key(text.getBytes(UTF_8)));
            }
            offsets[row + 1] = keys.size();
        }
        Column ranks = Texts.ranks(keys.toByteArray(), offsets, Backend.CPU);
        nulls.stream().forEach(row -> ranks.makeNullable().setNull(row));
        return ranks;
    }

    /** Bytes that sort as the text should. A number becomes a 0, how many digits it has, and those digits. */
    private static byte[] key(byte[] text) {
        ByteBuffer key = ByteBuffer.allocate(Math.multiplyExact(text.length + 1, MOST_GROWTH));
        boolean lostZeros = false;
        for (int from = 0, to; from < text.length; from = to) {
            to = from + 1;
            if (!isDigit(text[from])) {
                key.put(text[from]);
                continue;
            }
            while (to < text.length && isDigit(text[to])) {
                to++;
            }
            int first = from;
            while (first < to - 1 && text[first] == '0') {
                first++;
            }
            lostZeros |= first > from;
            key.put((byte) '0').putInt(to - first).put(text, first, to - first);
        }
        // Texts that are the same without their zeros are told apart by how they are spelt, and the one with no such
        // zeros comes first.
        if (lostZeros) {
            key.put((byte) 0).put(text);
        }
        return Arrays.copyOf(key.array(), key.position());
    }

    private static boolean isDigit(byte ascii) {
        return ascii >= '0' && ascii <= '9';
    }
}
