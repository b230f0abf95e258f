/** Runs a program that does not fit a device's memory, by sending its sorts and filters through in pieces. */
@NullMarked
package io.winnow.pieces;

import org.jspecify.annotations.NullMarked;
