package io.winnow;

import io.winnow.internal.step.Checks;
import java.io.ByteArrayOutputStream;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Turns text into keys. Each text gets the number of distinct texts that come before it by code point, so the numbers
 * sort, tie and group as the texts do. The ranks of each call have {@link Levels} of their own, so they cannot pass for
 * numbers, or be compared with those of another call.
 *
 * {@snippet :
 * Column keys = Texts.ranks(List.of("pear", "Fig", "apple", "pear")); // [2, 0, 1, 2]
 * }
 */
@SuppressWarnings("exports") // Users' modules need not read the nullness annotations.
public final class Texts {
    /** A key holds this many bytes, and then how many are left, where one more than this stands for any more. */
    private static final int CHUNK = Long.BYTES - 1;

    /** Short ranges are sorted together until they have this many texts, which bounds the scratch. */
    private static final int BATCH = 1 << 16;

    /** Slots of the order whose texts agree in their first {@code depth} bytes, and not in all. */
    private record Tie(int from, int to, int depth) {}

    private final Deque<Tie> ties = new ArrayDeque<>();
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

    /** The {@code INT32} rank of each text, found on the CPU. The column is null where the text is, and {@link Column#getString} gives the texts back. */
    public static Column ranks(List<? extends @Nullable String> texts) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        IntStream.Builder offsets = IntStream.builder().add(0);
        boolean[] present = new boolean[texts.size()];
        int row = 0;
        for (String text : texts) {
            present[row++] = text != null;
            if (text != null) {
                bytes.writeBytes(sortableBytes(text));
                offsets.add(bytes.size());
            }
        }
        int[] ranked = new Texts(bytes.toByteArray(), offsets.build().toArray(), Backend.CPU).rank();
        String[] labels = new String[IntStream.of(ranked).max().orElse(-1) + 1];
        int[] spread = new int[present.length];
        int next = 0;
        row = 0;
        for (String text : texts) {
            if (text != null) {
                spread[row] = ranked[next++];
                labels[spread[row]] = text;
            }
            row++;
        }
        Column ranks = Column.of(spread).asRanks(Levels.ofTexts(Arrays.asList(labels)));
        return ranked.length == present.length ? ranks : ranks.makeNullable(Column.copyOf(present));
    }

    /**
     * Bytes that sort as the code points do: one for ASCII, and three for any other, of which the first is above ASCII.
     * UTF-8 would not do, since Java's encoder turns each lone surrogate into a question mark.
     */
    private static byte[] sortableBytes(String text) {
        ByteBuffer bytes = ByteBuffer.allocate(Math.multiplyExact(3, text.length()));
        for (int i = 0; i < text.length(); i += Character.charCount(text.codePointAt(i))) {
            int point = text.codePointAt(i);
            if (point < 0x80) {
                bytes.put((byte) point);
            } else {
                bytes.put((byte) (0x80 | point >> Short.SIZE)).putShort((short) point);
            }
        }
        return Arrays.copyOf(bytes.array(), bytes.position());
    }

    /**
     * The {@code INT32} rank of each string of bytes, compared as unsigned, which for UTF-8 is by code point. It keeps no labels.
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
        return Column.of(new Texts(bytes, offsets, backend).rank()).asRanks(Levels.of("text"));
    }

    private int[] rank() {
        noteIfTied(0, order.length, 0);
        while (!ties.isEmpty()) {
            List<Tie> batch = new ArrayList<>();
            for (int size = 0; size < BATCH && !ties.isEmpty(); size += batch.getLast().to - batch.getLast().from) {
                batch.add(ties.pop());
            }
            refine(batch);
        }
        int[] ranks = new int[order.length];
        for (int slot = 1, rank = 0; slot < order.length; slot++) {
            rank += heads.get(slot) ? 1 : 0;
            ranks[order[slot]] = rank;
        }
        return ranks;
    }

    /** Sorts each range by its next bytes, and notes the parts that still tie. */
    private void refine(List<Tie> batch) {
        int[] cuts = new int[batch.size() + 1];
        for (int r = 0; r < batch.size(); r++) {
            cuts[r + 1] = cuts[r] + batch.get(r).to - batch.get(r).from;
        }
        long[] keys = new long[cuts[batch.size()]];
        for (int r = 0; r < batch.size(); r++) {
            Tie tie = batch.get(r);
            for (int slot = tie.from; slot < tie.to; slot++) {
                keys[cuts[r] + slot - tie.from] = key(order[slot], tie.depth);
            }
        }
        int[] sorted = Winnow.argsort(
                Column.of(keys).as(ColumnType.UINT64),
                batch.size() == 1 ? Segments.whole() : Segments.ofOffsets(cuts),
                backend);
        for (int r = 0; r < batch.size(); r++) {
            Tie tie = batch.get(r);
            int shift = tie.from - cuts[r];
            for (int i = cuts[r]; i < cuts[r + 1]; i++) {
                if (i > cuts[r] && keys[sorted[i]] != keys[sorted[i - 1]]) {
                    heads.set(i + shift);
                }
            }
            for (int i = cuts[r]; i < cuts[r + 1]; i++) {
                sorted[i] = order[sorted[i] + shift];
            }
            System.arraycopy(sorted, cuts[r], order, tie.from, tie.to - tie.from);
            for (int from = tie.from, to = from + 1; from < tie.to; to++) {
                if (to == tie.to || heads.get(to)) {
                    noteIfTied(from, to, tie.depth + CHUNK);
                    from = to;
                }
            }
        }
    }

    /** Skips the bytes that a range's texts have in common. Those that are shorter than the depth are known to be equal. */
    private void noteIfTied(int from, int to, int depth) {
        int common = Integer.MAX_VALUE;
        for (int slot = from + 1;
                slot < to && common > 0 && offsets[order[from] + 1] - offsets[order[from]] >= depth;
                slot++) {
            int first = order[from];
            int other = order[slot];
            int mismatch = Arrays.mismatch(
                    bytes,
                    offsets[first] + depth,
                    offsets[first + 1],
                    bytes,
                    offsets[other] + depth,
                    offsets[other + 1]);
            common = mismatch < 0 ? common : Math.min(common, mismatch);
        }
        if (common < Integer.MAX_VALUE) {
            ties.push(new Tie(from, to, depth + common));
        }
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
}
