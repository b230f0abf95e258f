/** Parquet files as Arrow's vectors, and back. Apache's library has the encodings and the footer, and none of the classes used here needs Hadoop. */
@NullMarked
package io.winnow.formats.parquet;

import org.jspecify.annotations.NullMarked;
