package io.winnow;

import io.winnow.spi.Checks;
import java.io.ByteArrayOutputStream;
import java.lang.foreign.MemorySegment;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * Turns text into keys. Each text gets the number of distinct texts that come before it by code point, so the numbers
 * sort, tie and group as the texts do.
 *
 * {@snippet :
 * Column keys = Texts.ranks(List.of("pear", "Fig", "apple", "pear")); // [2, 0, 1, 2]
 * }
 */
public final class Texts {
    /** A key holds this many bytes, and then how many are left, where one more than this stands for any more. */
    private static final int CHUNK = Long.BYTES - 1;

    private final byte[] bytes;
    private final int[] offsets;
    private final Backend backend;

    /** The texts in order, as far as it is known. */
    private final int[] order;

    /** The slots of the order whose texts are known to differ from the one before. */
    private final BitSet heads = new BitSet();

    private Texts(byte[] bytes, int[] offsets, Backend backend) {
        this.bytes = bytes;
        this.offsets = offsets;
        this.backend = backend;
        order = IntStream.range(0, offsets.length - 1).toArray();
    }

    /** The {@code INT32} rank of each text, found on the CPU. The column is null where the text is. */
    public static Column ranks(List<String> texts) {
        ByteArrayOutputStream utf8 = new ByteArrayOutputStream();
        int[] offsets = new int[texts.size() + 1];
        BitSet nulls = new BitSet();
        int i = 0;
        for (String text : texts) {
            nulls.set(i, text == null);
            utf8.writeBytes(Objects.requireNonNullElse(text, "").getBytes(StandardCharsets.UTF_8));
            offsets[++i] = utf8.size();
        }
        Column ranks = ranks(utf8.toByteArray(), offsets, Backend.CPU);
        nulls.stream().forEach(index -> ranks.makeNullable().setNull(index));
        return ranks;
    }

    /**
     * The {@code INT32} rank of each string of bytes, compared as unsigned, which for UTF-8 is by code point.
     *
     * @param offsets where each string starts, and where the last one ends
     * @param backend what sorts them, seven bytes at a time
     */
    public static Column ranks(byte[] bytes, int[] offsets, Backend backend) {
        Checks.ascending("offsets", MemorySegment.ofArray(offsets), offsets.length);
        if (offsets.length == 0 || offsets[offsets.length - 1] > bytes.length) {
            throw new IllegalArgumentException(
                    "there must be at least one offset, and none past the " + bytes.length + " bytes");
        }
        return Column.of(new Texts(bytes, offsets, backend).rank());
    }

    private int[] rank() {
        int[] tied = {0, order.length};
        for (int depth = 0; tied.length > 0; depth += CHUNK) {
            tied = refine(tied, depth);
        }
        int[] ranks = new int[order.length];
        for (int slot = 1, rank = 0; slot < order.length; slot++) {
            rank += heads.get(slot) ? 1 : 0;
            ranks[order[slot]] = rank;
        }
        return ranks;
    }

    /** Sorts ranges of the order by their next bytes, and returns those that still tie. A range is two numbers. */
    private int[] refine(int[] ranges, int depth) {
        int[] cuts = new int[ranges.length / 2 + 1];
        for (int r = 1; r < cuts.length; r++) {
            cuts[r] = cuts[r - 1] + ranges[2 * r - 1] - ranges[2 * r - 2];
        }
        int[] texts = new int[cuts[cuts.length - 1]];
        for (int r = 0; r + 1 < cuts.length; r++) {
            System.arraycopy(order, ranges[2 * r], texts, cuts[r], cuts[r + 1] - cuts[r]);
        }
        long[] keys = IntStream.of(texts).mapToLong(text -> key(text, depth)).toArray();
        int[] sorted = Winnow.argsort(
                Column.of(keys).as(ColumnType.UINT64),
                cuts.length == 2 ? Segments.whole() : Segments.ofOffsets(cuts),
                backend);

        IntStream.Builder tied = IntStream.builder();
        for (int r = 0; r + 1 < cuts.length; r++) {
            int shift = ranges[2 * r] - cuts[r];
            for (int i = cuts[r], head = i; i < cuts[r + 1]; i++) {
                order[i + shift] = texts[sorted[i]];
                if (i + 1 == cuts[r + 1] || keys[sorted[i + 1]] != keys[sorted[i]]) {
                    heads.set(head + shift);
                    if ((keys[sorted[i]] & 0xFF) > CHUNK && !allEqual(head + shift, i + 1 + shift)) {
                        tied.add(head + shift).add(i + 1 + shift);
                    }
                    head = i + 1;
                }
            }
        }
        return tied.build().toArray();
    }

    private long key(int text, int depth) {
        int from = offsets[text] + depth;
        int left = offsets[text + 1] - from;
        long key = 0;
        for (int i = 0; i < CHUNK; i++) {
            key = (key | (i < left ? Byte.toUnsignedLong(bytes[from + i]) : 0)) << Byte.SIZE;
        }
        return key | Math.min(left, CHUNK + 1);
    }

    private boolean allEqual(int from, int to) {
        int first = order[from];
        for (int slot = from + 1; slot < to; slot++) {
            if (!Arrays.equals(
                    bytes, offsets[first], offsets[first + 1], bytes, offsets[order[slot]], offsets[order[slot] + 1])) {
                return false;
            }
        }
        return true;
    }
}
