package io.winnow.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.winnow.Backend;
import io.winnow.Column;
import io.winnow.Shape;
import io.winnow.Texts;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** The cells of one column, without the spaces round them, packed as UTF-8. */
final class Cells {
    private final TextFile text;
    private final int[] offsets;
    private byte[] bytes = new byte[1 << 12];
    private int size;
    private int count;

    Cells(int most, TextFile text) {
        this.text = text;
        offsets = new int[most + 1];
    }

    /** Adds characters of the file's reader to the cell being made. */
    void append(char[] chars, int from, int to) {
        int all = 0;
        for (int i = from; i < to; i++) {
            all |= chars[i];
        }
        if (all < 0x80 || text.isUtf8()) {
            reserve(to - from);
            for (int i = from; i < to; i++) {
                bytes[size++] = (byte) chars[i];
            }
        } else {
            byte[] converted = text.decode(new String(chars, from, to - from)).getBytes(UTF_8);
            reserve(converted.length);
            System.arraycopy(converted, 0, bytes, size, converted.length);
            size += converted.length;
        }
    }

    void endCell() {
        offsets[++count] = size;
    }

    /** Grows to what the cells so far suggest for all, which leaves less garbage than doubling would. */
    private void reserve(int more) {
        long needed = (long) size + more;
        if (needed > Shape.MAX_LENGTH) {
            throw new OutOfMemoryError("the cells of one key take more than 2 GB");
        } else if (needed > bytes.length) {
            long expected = Math.min(needed * offsets.length / (count + 1), text.size());
            bytes = Arrays.copyOf(bytes, (int) Math.min(Math.max(expected, needed) * 9 / 8, Shape.MAX_LENGTH));
        }
    }

    int count() {
        return count;
    }

    int length(int row) {
        return offsets[row + 1] - offsets[row];
    }

    byte at(int row, int index) {
        return bytes[offsets[row] + index];
    }

    String get(int row) {
        return new String(bytes, offsets[row], length(row), UTF_8);
    }

    boolean contains(int row, char ascii) {
        return indexOf(ascii, offsets[row], offsets[row + 1]) >= 0;
    }

    boolean anyContains(char ascii) {
        return indexOf(ascii, 0, size) >= 0;
    }

    private int indexOf(char ascii, int from, int to) {
        for (int i = from; i < to; i++) {
            if (bytes[i] == ascii) {
                return i;
            }
        }
        return -1;
    }

    /** The rows whose cells are empty or one of some words, in either case of ASCII. */
    BitSet emptyOr(List<String> words) {
        byte[][] all = words.stream().map(word -> word.strip().getBytes(UTF_8)).toArray(byte[][]::new);
        BitSet rows = new BitSet(count);
        for (int row = 0; row < count; row++) {
            boolean found = length(row) == 0;
            for (byte[] word : all) {
                found |= is(row, word);
            }
            rows.set(row, found);
        }
        return rows;
    }

    private boolean is(int row, byte[] word) {
        boolean same = length(row) == word.length;
        for (int i = 0; same && i < word.length; i++) {
            same = Character.toLowerCase((int) at(row, i)) == Character.toLowerCase((int) word[i]);
        }
        return same;
    }

    Column ranks(Backend backend) {
        return Texts.ranks(bytes, count + 1 == offsets.length ? offsets : Arrays.copyOf(offsets, count + 1), backend);
    }
}
