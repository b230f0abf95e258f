/** Apache Arrow's vectors as Winnow's columns, tables and segments, and back. */
@NullMarked
package io.winnow.arrow;

import org.jspecify.annotations.NullMarked;
