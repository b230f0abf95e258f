package io.winnow.tornado.kernel;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a void helper that the build writes out at each call, in a class that uses {@link Unroll}. Unlike other helpers
 * it may be of any size, and may take local and private arrays. If it is public, kernels of other classes may call it too. It must not assign to a parameter or return early.
 */
@Retention(RetentionPolicy.SOURCE)
@Target(ElementType.METHOD)
public @interface Expanded {}
