/** Image files as columns, for the command and for Spark. These classes are no part of the public API. */
@NullMarked
package io.winnow.images;

import org.jspecify.annotations.NullMarked;
