/** Winnow in each partition of a Spark {@code Dataset}. Start at {@link io.winnow.spark.WinnowSpark}. */
@NullMarked
package io.winnow.spark;

import org.jspecify.annotations.NullMarked;
