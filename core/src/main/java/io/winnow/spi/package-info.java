/**
 * What the planner hands to a backend, and the parts that backends share. This package is not public API: it changes
 * without notice, even where the class path lets a program reach it.
 */
@NullMarked
package io.winnow.spi;

import org.jspecify.annotations.NullMarked;
