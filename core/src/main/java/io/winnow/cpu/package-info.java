/** The CPU backend. It copies blocks of columns to Java arrays, where the JIT makes its best loops, and back. */
@NullMarked
package io.winnow.cpu;

import org.jspecify.annotations.NullMarked;
