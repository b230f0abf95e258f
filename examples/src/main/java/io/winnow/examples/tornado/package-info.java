/** Winnow among a program's own TornadoVM code. These are built only where there is an SDK. */
@NullMarked
package io.winnow.examples.tornado;

import org.jspecify.annotations.NullMarked;
