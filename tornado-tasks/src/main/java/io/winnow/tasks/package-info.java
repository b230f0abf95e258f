/**
 * For programs that use TornadoVM themselves: {@link io.winnow.tasks.SortTasks} adds Winnow's stages to their task graph,
 * and {@link io.winnow.tasks.Stages} adds their methods to a flow.
 */
@NullMarked
package io.winnow.tasks;

import org.jspecify.annotations.NullMarked;
