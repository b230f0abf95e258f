package io.winnow.tornado.stage;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.UndeclaredThrowableException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/**
 * A copy of a caller's method that makes only some turns of its {@code @Parallel} loop, so that threads can share them out, as a device's do.
 * The copy is a new class in the caller's package, and differs like this:
 *
 * <pre>
 * static void method(..., out) {              static void method(..., out, int skipped, int turns) {
 *     for (@Parallel int i = a; i < n; i++) {     for (int i = a + skipped, end = i + turns; i < n; i++) {
 *         ...                                         ...
 *                                                     if (i + 1 == end) return;
 * </pre>
 */
public record SplitLoop(MethodHandle copy) {
    private static final AtomicInteger COPIES = new AtomicInteger();

    /** A class is never unloaded before its loader is, so each method is copied once. */
    private static final ClassValue<Map<String, Optional<SplitLoop>>> KNOWN = new ClassValue<>() {
        @Override
        protected Map<String, Optional<SplitLoop>> computeValue(Class<?> owner) {
            return new ConcurrentHashMap<>();
        }
    };

    /** There is none if the method does more than that one loop, uses a private field, or is in a package that is not open to Winnow. */
    public static Optional<SplitLoop> of(Class<?> owner, String name, MethodType type) {
        return KNOWN.get(owner).computeIfAbsent(name + type, _ -> {
            try (InputStream file =
                    owner.getClassLoader().getResourceAsStream(owner.getName().replace('.', '/') + ".class")) {
                return file == null
                        ? Optional.empty()
                        : define(owner, ClassFile.of().parse(file.readAllBytes()), name, type);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            } catch (ReflectiveOperationException _) {
                return Optional.empty();
            }
        });
    }

    /** Makes one of so many shares of about {@code length} turns. The last share goes on for as long as the loop does. */
    void run(List<TornadoNativeArray> arrays, int share, int shares, int length) {
        int skipped = (int) ((long) length * share / shares);
        int turns = share == shares - 1 ? 0 : (int) ((long) length * (share + 1) / shares) - skipped;
        try {
            copy.invokeWithArguments(
                    Stream.concat(arrays.stream(), Stream.of(skipped, turns)).toList());
        } catch (RuntimeException | Error e) {
            throw e;
        } catch (Throwable e) {
            throw new UndeclaredThrowableException(e);
        }
    }

    private static Optional<SplitLoop> define(Class<?> owner, ClassModel model, String name, MethodType type)
            throws ReflectiveOperationException {
        SplitLoop.class.getModule().addReads(owner.getModule());
        MethodHandles.Lookup inPackage = MethodHandles.privateLookupIn(owner, MethodHandles.lookup());
        Optional<byte[]> bytes = new LoopRewriter(owner, model, owner.getName() + "$Split" + COPIES.incrementAndGet())
                .rewrite(name, type);
        if (bytes.isEmpty()) {
            return Optional.empty();
        }
        Class<?> copy = inPackage.defineClass(bytes.get());
        return Optional.of(
                new SplitLoop(inPackage.findStatic(copy, name, type.appendParameterTypes(int.class, int.class))));
    }
}
