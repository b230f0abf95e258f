package io.winnow.spark;

import java.util.Collections;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Lazy views of an iterator. Rows are reused, so none reads ahead of what its caller has asked about, as a stream may. */
final class Iterators {
    private Iterators() {}

    static <A, B> Iterator<B> map(Iterator<? extends A> source, Function<A, B> function) {
        return until(() -> source.hasNext() ? function.apply(source.next()) : null);
    }

    /** The values for 0 up to {@code count}. */
    static <T> Iterator<T> range(long count, LongFunction<T> function) {
        return new Pulled<>() {
            private long index;

            @Override
            @Nullable
            T pull() {
                return index < count ? function.apply(index++) : null;
            }
        };
    }

    /** The values of each part in turn. */
    static <T> Iterator<T> flatten(Iterator<Iterator<T>> parts) {
        return new Pulled<>() {
            private Iterator<T> part = Collections.emptyIterator();

            @Override
            @Nullable
            T pull() {
                while (!part.hasNext() && parts.hasNext()) {
                    part = parts.next();
                }
                return part.hasNext() ? part.next() : null;
            }
        };
    }

    /** The values up to the first null. */
    static <T> Iterator<T> until(Supplier<@Nullable T> source) {
        return new Pulled<>() {
            @Override
            @Nullable
            T pull() {
                return source.get();
            }
        };
    }

    private abstract static class Pulled<T> implements Iterator<T> {
        private @Nullable T next;

        abstract @Nullable T pull();

        @Override
        public boolean hasNext() {
            if (next == null) {
                next = pull();
            }
            return next != null;
        }

        @Override
        public T next() {
            T value = next == null ? pull() : next;
            next = null;
            if (value == null) {
                throw new NoSuchElementException();
            }
            return value;
        }
    }
}
