package io.winnow.formats.parquet;

import io.winnow.Shape;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.zip.CRC32;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.DataPageV1;
import org.apache.parquet.column.page.DataPageV2;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Util;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.jspecify.annotations.Nullable;

/** The pages of one column in one row group, each checked and decompressed when it is asked for. */
final class Pages implements PageReader {
    private final InputStream chunk;
    private final Codec codec;
    private final long valueCount;
    private @Nullable DictionaryPage dictionary;
    private @Nullable PageHeader first;

    Pages(MemorySegment file, ColumnChunkMetaData column) throws IOException {
        codec = new Codec(column.getCodec());
        valueCount = column.getValueCount();
        // Some old writers leave the dictionary's header out of a chunk's size, so it is the count of values that ends
        // the chunk.
        MemorySegment rest = file.asSlice(column.getStartingPos());
        chunk = ByteBufferInputStream.wrap(
                rest.asSlice(0, Math.min(rest.byteSize(), Shape.MAX_LENGTH)).asByteBuffer());
        PageHeader header = Util.readPageHeader(chunk);
        if (header.type == PageType.DICTIONARY_PAGE) {
            byte[] values = codec.decompress(body(header), header.uncompressed_page_size);
            if (header.dictionary_page_header.num_values > Math.max(values.length, 2)) {
                throw new IOException("a dictionary claims more values than it has bytes");
            }
            dictionary = new DictionaryPage(
                    BytesInput.from(values),
                    header.dictionary_page_header.num_values,
                    encoding(header.dictionary_page_header.encoding));
        } else {
            first = header;
        }
    }

    @Override
    public @Nullable DictionaryPage readDictionaryPage() {
        return dictionary;
    }

    @Override
    public long getTotalValueCount() {
        return valueCount;
    }

    @Override
    public DataPage readPage() {
        try {
            PageHeader header = first != null ? first : Util.readPageHeader(chunk);
            first = null;
            return switch (header.type) {
                case DATA_PAGE -> firstVersion(header, header.data_page_header);
                case DATA_PAGE_V2 -> secondVersion(header, header.data_page_header_v2);
                default -> throw new IOException("a column has fewer values than it claims");
            };
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private DataPage firstVersion(PageHeader page, DataPageHeader data) throws IOException {
        byte[] bytes = codec.decompress(body(page), page.uncompressed_page_size);
        return new DataPageV1(
                BytesInput.from(bytes),
                data.num_values,
                bytes.length,
                null,
                encoding(data.repetition_level_encoding),
                encoding(data.definition_level_encoding),
                encoding(data.encoding));
    }

    /** Its levels come first, and are never compressed. */
    private DataPage secondVersion(PageHeader page, DataPageHeaderV2 data) throws IOException {
        byte[] body = body(page);
        int levels = data.repetition_levels_byte_length + data.definition_levels_byte_length;
        byte[] values = Arrays.copyOfRange(body, levels, body.length);
        return DataPageV2.uncompressed(
                data.num_rows,
                data.num_nulls,
                data.num_values,
                BytesInput.from(body, 0, data.repetition_levels_byte_length),
                BytesInput.from(body, data.repetition_levels_byte_length, data.definition_levels_byte_length),
                encoding(data.encoding),
                BytesInput.from(
                        data.is_compressed ? codec.decompress(values, page.uncompressed_page_size - levels) : values),
                null);
    }

    private byte[] body(PageHeader header) throws IOException {
        byte[] body = chunk.readNBytes(header.compressed_page_size);
        CRC32 checksum = new CRC32();
        checksum.update(body);
        if (body.length < header.compressed_page_size) {
            throw new IOException("a page runs past the end of the file");
        } else if (header.isSetCrc() && header.crc != (int) checksum.getValue()) {
            throw new IOException("the checksum of a page is wrong");
        }
        return body;
    }

    private static Encoding encoding(org.apache.parquet.format.Encoding encoding) {
        return Encoding.valueOf(encoding.name());
    }
}
