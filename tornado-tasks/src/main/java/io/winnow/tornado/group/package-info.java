/** Distinct keys, and reductions by key, without a sort. */
@NullMarked
package io.winnow.tornado.group;

import org.jspecify.annotations.NullMarked;
