/** Keeps the code that TornadoVM generates for Winnow's kernels on disk, so that a later launch need not generate it again. */
@NullMarked
package io.winnow.tornado.runtime.cache;

import org.jspecify.annotations.NullMarked;
