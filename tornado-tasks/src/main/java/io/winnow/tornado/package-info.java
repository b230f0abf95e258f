/** The TornadoVM backend: it lowers each step to passes of kernels, and runs the passes as task graphs of one plan. */
@NullMarked
package io.winnow.tornado;

import org.jspecify.annotations.NullMarked;
