package io.winnow.cli;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Writes uncompressed grey TIFFs by hand, since ImageIO writes only honest ones. */
final class Tiffs {
    private static final int TAGS = 8;

    private Tiffs() {}

    /** Each page is of 16-bit samples, and claims that size whatever it has. The last page may lead back to the first. */
    static byte[] of(ByteOrder order, int width, int height, boolean loops, int[]... pages) {
        ByteBuffer file = ByteBuffer.allocate(1000).order(order);
        file.putShort((short) (order.equals(ByteOrder.BIG_ENDIAN) ? 0x4D4D : 0x4949))
                .putShort((short) 42)
                .putInt(8);
        for (int p = 0; p < pages.length; p++) {
            int data = file.position() + 2 + 12 * TAGS + 4;
            int bytes = 2 * pages[p].length;
            file.putShort((short) TAGS);
            int[][] tags = {
                {256, width}, {257, height}, {258, 16}, {259, 1}, {262, 1}, {273, data}, {278, height}, {279, bytes}
            };
            for (int[] tag : tags) {
                boolean isShort = tag[0] >= 258 && tag[0] <= 262;
                file.putShort((short) tag[0])
                        .putShort((short) (isShort ? 3 : 4))
                        .putInt(1)
                        .putInt(isShort && order.equals(ByteOrder.BIG_ENDIAN) ? tag[1] << 16 : tag[1]);
            }
            file.putInt(p + 1 < pages.length ? data + bytes : loops ? 8 : 0);
            IntStream.of(pages[p]).forEach(sample -> file.putShort((short) sample));
        }
        return Arrays.copyOf(file.array(), file.position());
    }
}
