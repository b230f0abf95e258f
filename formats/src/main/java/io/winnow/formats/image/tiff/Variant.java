package io.winnow.formats.image.tiff;

import javax.imageio.plugins.tiff.TIFFTag;

/** A plain TIFF, or a BigTIFF, whose offsets and counts have 64 bits so that it can pass 4 GiB. */
enum Variant {
    PLAIN(42, Integer.BYTES, Short.BYTES),
    BIG(43, Long.BYTES, Long.BYTES);

    final int version;

    /** The bytes of an offset. An entry has as many for its count, and for its values if they fit. */
    final int wordBytes;

    /** The bytes in which a directory counts its entries. */
    final int countBytes;

    Variant(int version, int wordBytes, int countBytes) {
        this.version = version;
        this.wordBytes = wordBytes;
        this.countBytes = countBytes;
    }

    int headerBytes() {
        return 2 * wordBytes;
    }

    int entryBytes() {
        return 2 * Short.BYTES + 2 * wordBytes;
    }

    /** The type of a field of offsets. */
    int offsetType() {
        return this == BIG ? Field.LONG8 : TIFFTag.TIFF_LONG;
    }
}
