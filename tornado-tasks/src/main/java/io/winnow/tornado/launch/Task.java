package io.winnow.tornado.launch;

import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.common.TaskPackage;
import uk.ac.manchester.tornado.api.common.TornadoFunctions.Task11;
import uk.ac.manchester.tornado.api.common.TornadoFunctions.Task12;
import uk.ac.manchester.tornado.api.common.TornadoFunctions.Task13;
import uk.ac.manchester.tornado.api.common.TornadoFunctions.Task14;
import uk.ac.manchester.tornado.api.common.TornadoFunctions.Task2;
import uk.ac.manchester.tornado.api.common.TornadoFunctions.Task20;
import uk.ac.manchester.tornado.api.common.TornadoFunctions.Task3;
import uk.ac.manchester.tornado.api.common.TornadoFunctions.Task4;
import uk.ac.manchester.tornado.api.common.TornadoFunctions.Task5;
import uk.ac.manchester.tornado.api.common.TornadoFunctions.Task6;
import uk.ac.manchester.tornado.api.common.TornadoFunctions.Task7;
import uk.ac.manchester.tornado.api.common.TornadoFunctions.Task8;
import uk.ac.manchester.tornado.api.common.TornadoFunctions.Task9;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/**
 * A kernel with its grid and its arguments, whose number and types the Java compiler checks against the kernel's
 * parameters. TornadoVM has an interface for each number of parameters, so there is an {@code of} for each that we use.
 *
 * <p>Kernels are told apart by the class of their method reference. So refer to a kernel in one place, its launcher, or
 * it is compiled twice.
 */
public final class Task {
    /** What the graph that runs a task gives it. */
    public record Scope(KernelContext context, TornadoNativeArray control) {}

    private final Grid grid;
    private final Object kernel;
    private final List<Argument<?>> arguments;
    private final BiFunction<String, Scope, TaskPackage> packer;

    private Task(Grid grid, Object kernel, List<Argument<?>> arguments, BiFunction<String, Scope, TaskPackage> packer) {
        this.grid = grid;
        this.kernel = kernel;
        this.arguments = arguments;
        this.packer = packer;
    }

    public Grid grid() {
        return grid;
    }

    public int parameterCount() {
        return arguments.size();
    }

    /** The arrays that it is given, apart from the control array. */
    public List<TornadoNativeArray> arrays() {
        return values().filter(TornadoNativeArray.class::isInstance)
                .map(TornadoNativeArray.class::cast)
                .toList();
    }

    /** Whether it launches that method reference. */
    public boolean launches(Object method) {
        return kernel.equals(method);
    }

    /** Returns a key that is equal for tasks that compile to the same code. A user's method may have the sizes of its arrays compiled in. */
    public Object code() {
        return List.of(kernel.getClass(), isUsers() ? values().toList() : constants());
    }

    /** The scalars that are compiled into it. */
    public List<Object> constants() {
        return values().filter(Integer.class::isInstance).toList();
    }

    /** What it adds to {@link Slot#RAN} in a run over so many items. */
    public int checkIn(int items) {
        if (grid.isCooperative()) {
            return grid.threadsPerGroup();
        }
        return !isUsers() && grid.items(items) > 0 ? 1 : 0;
    }

    /** Returns the task as TornadoVM's graphs take it. */
    public TaskPackage pack(String id, Scope scope) {
        return packer.apply(id, scope);
    }

    /** A user's method takes no control array, and so cannot check in. */
    public boolean isUsers() {
        return !arguments.contains(Argument.CONTROL);
    }

    private Stream<Object> values() {
        return arguments.stream().map(Argument::value);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Task task
                && grid.equals(task.grid)
                && kernel.equals(task.kernel)
                && arguments.equals(task.arguments);
    }

    @Override
    public int hashCode() {
        return Objects.hash(grid, kernel, arguments);
    }

    public static <A, B> Task of(Grid grid, Task2<A, B> kernel, Argument<A> a, Argument<B> b) {
        return new Task(grid, kernel, List.of(a, b), (id, s) -> new TaskPackage(id, kernel, a.in(s), b.in(s)));
    }

    public static <A, B, C> Task of(Grid grid, Task3<A, B, C> kernel, Argument<A> a, Argument<B> b, Argument<C> c) {
        return new Task(
                grid, kernel, List.of(a, b, c), (id, s) -> new TaskPackage(id, kernel, a.in(s), b.in(s), c.in(s)));
    }

    public static <A, B, C, D> Task of(
            Grid grid, Task4<A, B, C, D> kernel, Argument<A> a, Argument<B> b, Argument<C> c, Argument<D> d) {
        return new Task(
                grid,
                kernel,
                List.of(a, b, c, d),
                (id, s) -> new TaskPackage(id, kernel, a.in(s), b.in(s), c.in(s), d.in(s)));
    }

    public static <A, B, C, D, E> Task of(
            Grid grid,
            Task5<A, B, C, D, E> kernel,
            Argument<A> a,
            Argument<B> b,
            Argument<C> c,
            Argument<D> d,
            Argument<E> e) {
        return new Task(
                grid,
                kernel,
                List.of(a, b, c, d, e),
                (id, s) -> new TaskPackage(id, kernel, a.in(s), b.in(s), c.in(s), d.in(s), e.in(s)));
    }

    public static <A, B, C, D, E, F> Task of(
            Grid grid,
            Task6<A, B, C, D, E, F> kernel,
            Argument<A> a,
            Argument<B> b,
            Argument<C> c,
            Argument<D> d,
            Argument<E> e,
            Argument<F> f) {
        return new Task(
                grid,
                kernel,
                List.of(a, b, c, d, e, f),
                (id, s) -> new TaskPackage(id, kernel, a.in(s), b.in(s), c.in(s), d.in(s), e.in(s), f.in(s)));
    }

    public static <A, B, C, D, E, F, G> Task of(
            Grid grid,
            Task7<A, B, C, D, E, F, G> kernel,
            Argument<A> a,
            Argument<B> b,
            Argument<C> c,
            Argument<D> d,
            Argument<E> e,
            Argument<F> f,
            Argument<G> g) {
        return new Task(
                grid,
                kernel,
                List.of(a, b, c, d, e, f, g),
                (id, s) -> new TaskPackage(id, kernel, a.in(s), b.in(s), c.in(s), d.in(s), e.in(s), f.in(s), g.in(s)));
    }

    public static <A, B, C, D, E, F, G, H> Task of(
            Grid grid,
            Task8<A, B, C, D, E, F, G, H> kernel,
            Argument<A> a,
            Argument<B> b,
            Argument<C> c,
            Argument<D> d,
            Argument<E> e,
            Argument<F> f,
            Argument<G> g,
            Argument<H> h) {
        return new Task(
                grid,
                kernel,
                List.of(a, b, c, d, e, f, g, h),
                (id, s) -> new TaskPackage(
                        id, kernel, a.in(s), b.in(s), c.in(s), d.in(s), e.in(s), f.in(s), g.in(s), h.in(s)));
    }

    public static <A, B, C, D, E, F, G, H, I> Task of(
            Grid grid,
            Task9<A, B, C, D, E, F, G, H, I> kernel,
            Argument<A> a,
            Argument<B> b,
            Argument<C> c,
            Argument<D> d,
            Argument<E> e,
            Argument<F> f,
            Argument<G> g,
            Argument<H> h,
            Argument<I> i) {
        return new Task(
                grid,
                kernel,
                List.of(a, b, c, d, e, f, g, h, i),
                (id, s) -> new TaskPackage(
                        id, kernel, a.in(s), b.in(s), c.in(s), d.in(s), e.in(s), f.in(s), g.in(s), h.in(s), i.in(s)));
    }

    public static <A, B, C, D, E, F, G, H, I, J, K> Task of(
            Grid grid,
            Task11<A, B, C, D, E, F, G, H, I, J, K> kernel,
            Argument<A> a,
            Argument<B> b,
            Argument<C> c,
            Argument<D> d,
            Argument<E> e,
            Argument<F> f,
            Argument<G> g,
            Argument<H> h,
            Argument<I> i,
            Argument<J> j,
            Argument<K> k) {
        return new Task(
                grid,
                kernel,
                List.of(a, b, c, d, e, f, g, h, i, j, k),
                (id, s) -> new TaskPackage(
                        id, kernel, a.in(s), b.in(s), c.in(s), d.in(s), e.in(s), f.in(s), g.in(s), h.in(s), i.in(s),
                        j.in(s), k.in(s)));
    }

    public static <A, B, C, D, E, F, G, H, I, J, K, L> Task of(
            Grid grid,
            Task12<A, B, C, D, E, F, G, H, I, J, K, L> kernel,
            Argument<A> a,
            Argument<B> b,
            Argument<C> c,
            Argument<D> d,
            Argument<E> e,
            Argument<F> f,
            Argument<G> g,
            Argument<H> h,
            Argument<I> i,
            Argument<J> j,
            Argument<K> k,
            Argument<L> l) {
        return new Task(
                grid,
                kernel,
                List.of(a, b, c, d, e, f, g, h, i, j, k, l),
                (id, s) -> new TaskPackage(
                        id, kernel, a.in(s), b.in(s), c.in(s), d.in(s), e.in(s), f.in(s), g.in(s), h.in(s), i.in(s),
                        j.in(s), k.in(s), l.in(s)));
    }

    public static <A, B, C, D, E, F, G, H, I, J, K, L, M> Task of(
            Grid grid,
            Task13<A, B, C, D, E, F, G, H, I, J, K, L, M> kernel,
            Argument<A> a,
            Argument<B> b,
            Argument<C> c,
            Argument<D> d,
            Argument<E> e,
            Argument<F> f,
            Argument<G> g,
            Argument<H> h,
            Argument<I> i,
            Argument<J> j,
            Argument<K> k,
            Argument<L> l,
            Argument<M> m) {
        return new Task(
                grid,
                kernel,
                List.of(a, b, c, d, e, f, g, h, i, j, k, l, m),
                (id, s) -> new TaskPackage(
                        id, kernel, a.in(s), b.in(s), c.in(s), d.in(s), e.in(s), f.in(s), g.in(s), h.in(s), i.in(s),
                        j.in(s), k.in(s), l.in(s), m.in(s)));
    }

    public static <A, B, C, D, E, F, G, H, I, J, K, L, M, N> Task of(
            Grid grid,
            Task14<A, B, C, D, E, F, G, H, I, J, K, L, M, N> kernel,
            Argument<A> a,
            Argument<B> b,
            Argument<C> c,
            Argument<D> d,
            Argument<E> e,
            Argument<F> f,
            Argument<G> g,
            Argument<H> h,
            Argument<I> i,
            Argument<J> j,
            Argument<K> k,
            Argument<L> l,
            Argument<M> m,
            Argument<N> n) {
        return new Task(
                grid,
                kernel,
                List.of(a, b, c, d, e, f, g, h, i, j, k, l, m, n),
                (id, s) -> new TaskPackage(
                        id, kernel, a.in(s), b.in(s), c.in(s), d.in(s), e.in(s), f.in(s), g.in(s), h.in(s), i.in(s),
                        j.in(s), k.in(s), l.in(s), m.in(s), n.in(s)));
    }

    public static <A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T> Task of(
            Grid grid,
            Task20<A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T> kernel,
            Argument<A> a,
            Argument<B> b,
            Argument<C> c,
            Argument<D> d,
            Argument<E> e,
            Argument<F> f,
            Argument<G> g,
            Argument<H> h,
            Argument<I> i,
            Argument<J> j,
            Argument<K> k,
            Argument<L> l,
            Argument<M> m,
            Argument<N> n,
            Argument<O> o,
            Argument<P> p,
            Argument<Q> q,
            Argument<R> r,
            Argument<S> z,
            Argument<T> t) {
        return new Task(
                grid,
                kernel,
                List.of(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, z, t),
                (id, s) -> new TaskPackage(
                        id, kernel, a.in(s), b.in(s), c.in(s), d.in(s), e.in(s), f.in(s), g.in(s), h.in(s), i.in(s),
                        j.in(s), k.in(s), l.in(s), m.in(s), n.in(s), o.in(s), p.in(s), q.in(s), r.in(s), z.in(s),
                        t.in(s)));
    }
}
