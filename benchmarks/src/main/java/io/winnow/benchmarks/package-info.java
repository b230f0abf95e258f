/** Times Winnow through its public API beside a peer, on the same data, and checks that their outputs agree. */
@NullMarked
package io.winnow.benchmarks;

import org.jspecify.annotations.NullMarked;
