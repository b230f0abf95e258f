/** Java's images as columns. It is apart from the core, which so needs no {@code java.desktop}. */
@NullMarked
package io.winnow.awt;

import org.jspecify.annotations.NullMarked;
