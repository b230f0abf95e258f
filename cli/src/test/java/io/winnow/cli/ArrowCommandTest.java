package io.winnow.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.Map;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.DateDayVector;
import org.apache.arrow.vector.TinyIntVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.compression.CompressionCodec;
import org.apache.arrow.vector.compression.CompressionUtil;
import org.apache.arrow.vector.dictionary.Dictionary;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.ipc.ArrowFileWriter;
import org.apache.arrow.vector.ipc.message.IpcOption;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.util.Text;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ArrowCommandTest extends CommandTestBase {
    @ParameterizedTest
    @EnumSource
    void batchesWithADictionaryInEachCompression(CompressionUtil.CodecType codec) throws IOException {
        Files.write(folder.resolve("a.arrow"), sample(codec));
        succeeds("sort a.arrow b.arrows --by City,n:desc");
        succeeds("top b.arrows c.arrow --by n -k 9 --per city");
        succeeds("sort c.arrow d.csv --by city");
        assertThat(folder.resolve("d.csv"))
                .hasContent(
                        "city,day,n\nBern,1970-01-02,1\nBern,1970-01-05,4\nOslo,1970-01-01,0\nOslo,1970-01-04,3\n,1970-01-03,2\n,1970-01-06,5\n");
        succeeds("quantiles a.arrow q.arrow --of n --at 0.5 --per city");
        succeeds("sort q.arrow q.tsv --by n_q0.5");
        assertThat(folder.resolve("q.tsv")).hasContent("city\tn_q0.5\nOslo\t1.5\nBern\t2.5\n\t3.5\n");
        fails(2, "quantiles a.arrow r.arrow --of city --at 0.5", "quantiles need numbers");
        fails(2, "sort a.arrow r.arrow --by town", "has no column 'town'");
    }

    @Test
    void aTruncatedFileIsNamed() throws IOException {
        byte[] whole = sample(CompressionUtil.CodecType.NO_COMPRESSION);
        for (int length = 0; length < whole.length; length += 97) {
            Files.write(folder.resolve("a.arrow"), Arrays.copyOf(whole, length));
            fails(1, "sort a.arrow b.arrow --by n", "a.arrow as Arrow: it is truncated or damaged");
        }
    }

    /** Six rows in two batches. The dictionary is not in order, and every third city is null. */
    static byte[] sample(CompressionUtil.CodecType codec) throws IOException {
        DictionaryEncoding encoding = new DictionaryEncoding(7, false, new ArrowType.Int(8, true));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (BufferAllocator allocator = new RootAllocator();
                VarCharVector names = new VarCharVector("names", allocator);
                TinyIntVector city =
                        new TinyIntVector("city", new FieldType(true, encoding.getIndexType(), encoding), allocator);
                DateDayVector day = new DateDayVector("day", allocator);
                BigIntVector n = new BigIntVector("n", allocator)) {
            names.setSafe(0, new Text("Oslo"));
            names.setSafe(1, new Text("Bern"));
            names.setValueCount(2);
            VectorSchemaRoot root = VectorSchemaRoot.of(city, day, n);
            try (ArrowFileWriter writer = new ArrowFileWriter(
                    root,
                    new DictionaryProvider.MapDictionaryProvider(new Dictionary(names, encoding)),
                    Channels.newChannel(bytes),
                    Map.of(),
                    IpcOption.DEFAULT,
                    CompressionCodec.Factory.INSTANCE,
                    codec)) {
                for (int row = 0; row < 6; row++) {
                    city.setSafe(row % 3, row % 3 < 2 ? 1 : 0, (byte) (row % 3));
                    day.setSafe(row % 3, row);
                    n.setSafe(row % 3, row);
                    if (row % 3 == 2) {
                        root.setRowCount(3);
                        writer.writeBatch();
                    }
                }
            }
        }
        return bytes.toByteArray();
    }
}
