/**
 * The kernels: {@code @Parallel} loops where elements are independent, {@code KernelContext} where threads cooperate.
 *
 * <p>Lengths and options come in the {@link io.winnow.tornado.kernels.Control} array, so one compilation serves them
 * all, and with every slot 0 a kernel must touch no element of a column. Floats arrive as their bits. The code keeps to
 * shapes that all three drivers compile correctly, which docs/tornadovm.md lists.
 */
@NullMarked
package io.winnow.tornado.kernels;

import org.jspecify.annotations.NullMarked;
