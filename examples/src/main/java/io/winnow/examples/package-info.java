/** The five jobs. Each is one class that can be copied, and checks its own result against plain Java. */
@NullMarked
package io.winnow.examples;

import org.jspecify.annotations.NullMarked;
