package io.winnow.spark;

import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.util.UUID;
import org.apache.hadoop.fs.ChecksumFileSystem;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.util.SerializableConfiguration;

/** Reads a folder's image files as rows, and writes rows back as files of the same names in another folder. */
final class ImageFolder {
    private static final String IMAGES = "*.{[pP][nN][gG],[tT][iI][fF],[tT][iI][fF][fF],[jJ][pP][gG],[jJ][pP][eE][gG]}";

    private final SparkSession spark;
    private final SerializableConfiguration hadoop;
    private final URI from;
    private final URI to;

    ImageFolder(SparkSession spark, String from, String to) throws IOException {
        this.spark = spark;
        hadoop = new SerializableConfiguration(spark.sessionState().newHadoopConf());
        this.from = qualified(from);
        this.to = qualified(to);
        Path source = new Path(this.from);
        if (!source.getFileSystem(hadoop.value()).getFileStatus(source).isDirectory()) {
            throw new IllegalArgumentException(from + " is a file, not a folder");
        } else if (!this.from.relativize(this.to).isAbsolute()) {
            throw new IllegalArgumentException(
                    "the folder %s must be outside %s, or a task that is retried would filter an image twice"
                            .formatted(to, from));
        }
    }

    private URI qualified(String folder) throws IOException {
        Path path = new Path(folder);
        return path.getFileSystem(hadoop.value()).makeQualified(path).toUri();
    }

    /** The columns {@code path} and {@code content}. */
    Dataset<Row> read() {
        // Spark would take these characters in the folder's name for a pattern.
        String literal = new Path(from).toString().replaceAll("[\\\\{}\\[\\]*?]", "\\\\$0");
        return spark.read()
                .format("binaryFile")
                .option("recursiveFileLookup", true)
                .option("pathGlobFilter", IMAGES)
                .load(literal)
                .select("path", "content");
    }

    /** Returns how many files it wrote. */
    long write(Dataset<Row> files) {
        return files.map(new Writer(hadoop, from, to), Encoders.STRING())
                .javaRDD()
                .count();
    }

    /** A file appears whole, so an attempt that dies leaves at most a hidden part, and the next one replaces its work. */
    private record Writer(SerializableConfiguration hadoop, URI from, URI to) implements MapFunction<Row, String> {
        @Override
        public String call(Row file) throws IOException {
            String name = new Path(file.getString(0))
                    .toUri()
                    .getPath()
                    .substring(from.getPath().length());
            Path target = new Path(to.getScheme(), to.getAuthority(), to.getPath() + "/" + name);
            Path part = new Path(target.getParent(), ".winnow-" + UUID.randomUUID() + ".part");
            FileSystem system = target.getFileSystem(hadoop.value());
            FileSystem plain = system instanceof ChecksumFileSystem summing ? summing.getRawFileSystem() : system;
            if (system instanceof ChecksumFileSystem summing) {
                plain.delete(summing.getChecksumFile(target), false);
            }
            try {
                try (OutputStream out = plain.create(part)) {
                    out.write(file.<byte[]>getAs(1));
                }
                // Not every file system renames over a file.
                if (!plain.rename(part, target) && !(plain.delete(target, false) && plain.rename(part, target))) {
                    throw new IOException("cannot write " + target);
                }
            } finally {
                plain.delete(part, false);
            }
            return name;
        }
    }
}
