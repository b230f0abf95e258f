package io.winnow.formats.parquet;

import java.util.Map;
import java.util.stream.IntStream;
import org.apache.arrow.vector.VariableWidthFieldVector;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.column.values.ValuesWriter;
import org.apache.parquet.column.values.dictionary.DictionaryValuesWriter.PlainBinaryDictionaryValuesWriter;
import org.apache.parquet.column.values.factory.DefaultV1ValuesWriterFactory;
import org.apache.parquet.column.values.factory.ValuesWriterFactory;
import org.apache.parquet.io.api.Binary;

/**
 * Starts the dictionary of a categorical column with all its categories, in order. The library's would have them as the rows first show them,
 * and so sorting a table would change the order of "low", "medium" and "high".
 */
final class SeededDictionaries implements ValuesWriterFactory {
    private final ValuesWriterFactory usual = new DefaultV1ValuesWriterFactory();
    private final Map<ColumnDescriptor, VariableWidthFieldVector> categories;

    SeededDictionaries(Map<ColumnDescriptor, VariableWidthFieldVector> categories) {
        this.categories = categories;
    }

    @Override
    public void initialize(ParquetProperties properties) {
        usual.initialize(properties);
    }

    @Override
    public ValuesWriter newValuesWriter(ColumnDescriptor column) {
        VariableWidthFieldVector values = categories.get(column);
        if (values == null || values.getNullCount() == values.getValueCount()) {
            return usual.newValuesWriter(column);
        }
        ValuesWriter writer = new PlainBinaryDictionaryValuesWriter(
                Integer.MAX_VALUE, Encoding.RLE_DICTIONARY, Encoding.PLAIN, new HeapByteBufferAllocator());
        IntStream.range(0, values.getValueCount())
                .filter(i -> !values.isNull(i))
                .forEach(i -> writer.writeBytes(Binary.fromConstantByteArray(values.get(i))));
        // This forgets the values, and keeps the dictionary.
        writer.reset();
        return writer;
    }
}
