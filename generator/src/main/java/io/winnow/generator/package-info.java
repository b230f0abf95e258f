/** Build-time source generation. Every algorithm stays ordinary Java in a master class that compiles as it stands. */
@NullMarked
package io.winnow.generator;

import org.jspecify.annotations.NullMarked;
