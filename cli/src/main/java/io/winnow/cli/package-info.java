/** The {@code winnow} command and its file formats. Its flags are public; these classes are not. */
@NullMarked
package io.winnow.cli;

import org.jspecify.annotations.NullMarked;
