package io.winnow.formats.parquet;

import com.github.luben.zstd.Zstd;
import io.airlift.compress.Compressor;
import io.airlift.compress.Decompressor;
import io.airlift.compress.lz4.Lz4Compressor;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.snappy.SnappyCompressor;
import io.airlift.compress.snappy.SnappyDecompressor;
import io.winnow.formats.file.Compressed;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory.BytesInputCompressor;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;

/** Compresses and decompresses pages. The library's own codecs are Hadoop's. */
record Codec(CompressionCodecName name) implements BytesInputCompressor {
    /** Neither Snappy nor LZ4 packs more bytes than this into one. */
    private static final int BEST_PACKING = 256;

    Codec {
        if (name == CompressionCodecName.BROTLI
                || name == CompressionCodecName.LZO
                || name == CompressionCodecName.LZ4) {
            throw new UnsupportedOperationException("it is compressed with %s: write it with Snappy, Zstandard or gzip"
                    .formatted(name == CompressionCodecName.LZ4 ? "Hadoop's LZ4" : name));
        }
    }

    /** Memory is taken only as far as the data can bear out the size that a page claims. */
    byte[] decompress(byte[] data, int size) throws IOException {
        byte[] bytes = switch (size == 0 ? CompressionCodecName.UNCOMPRESSED : name) {
            case GZIP -> inflate(Compressed.GZIP, data, size);
            case ZSTD -> inflate(Compressed.ZSTANDARD, data, size);
            case SNAPPY -> expand(new SnappyDecompressor(), data, size);
            case LZ4_RAW -> expand(new Lz4Decompressor(), data, size);
            default -> Arrays.copyOf(data, Math.min(size, data.length));
        };
        if (bytes.length != size) {
            throw new IOException("a page claims %d bytes, and holds %d".formatted(size, bytes.length));
        }
        return bytes;
    }

    /** It reads to the end, where the checksum is. */
    private static byte[] inflate(Compressed kind, byte[] data, int size) throws IOException {
        try (InputStream in = kind.reading(new ByteArrayInputStream(data))) {
            return in.readNBytes(size + 1);
        }
    }

    private static byte[] expand(Decompressor decompressor, byte[] data, int size) {
        byte[] bytes = new byte[(int) Math.min(size, (long) BEST_PACKING * data.length)];
        int length = decompressor.decompress(data, 0, data.length, bytes, 0, bytes.length);
        return length == bytes.length ? bytes : Arrays.copyOf(bytes, length);
    }

    @Override
    public BytesInput compress(BytesInput page) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = name == CompressionCodecName.GZIP ? Compressed.GZIP.writing(bytes) : bytes) {
            page.writeAllTo(out);
        }
        byte[] data = bytes.toByteArray();
        return switch (name) {
            case ZSTD -> BytesInput.from(Zstd.compress(data));
            case SNAPPY -> pack(new SnappyCompressor(), data);
            case LZ4_RAW -> pack(new Lz4Compressor(), data);
            default -> BytesInput.from(data);
        };
    }

    private static BytesInput pack(Compressor compressor, byte[] data) {
        byte[] packed = new byte[compressor.maxCompressedLength(data.length)];
        return BytesInput.from(packed, 0, compressor.compress(data, 0, data.length, packed, 0, packed.length));
    }

    @Override
    public CompressionCodecName getCodecName() {
        return name;
    }

    @Override
    public void release() {}
}
