package io.winnow.tornado.runtime.workaround;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Calls NVIDIA's driver, beside TornadoVM's ptx driver and in its contexts. Only the {@link DeviceThread} may use it. */
final class CudaDriver {
    /** There is none where the driver has another name, or the JVM was launched to deny native access. */
    static final Optional<CudaDriver> FOUND = find();

    private final SymbolLookup library;
    private final Map<String, MethodHandle> functions = new HashMap<>();

    /** Where a function can leave a handle. */
    final MemorySegment result = Arena.global().allocate(JAVA_LONG);

    private CudaDriver(SymbolLookup library) {
        this.library = library;
    }

    @SuppressWarnings("restricted")
    private static Optional<CudaDriver> find() {
        try {
            return Optional.of(new CudaDriver(SymbolLookup.libraryLookup("libcuda.so.1", Arena.global())));
        } catch (IllegalArgumentException | IllegalCallerException _) {
            return Optional.empty();
        }
    }

    /** Returns a function's status, which is 0 for success. It takes up to four integers or pointers, which all go in registers, so those that it lacks do no harm. */
    @SuppressWarnings("restricted")
    int call(String function, long... arguments) {
        MethodHandle handle = functions.computeIfAbsent(
                function,
                _ -> Linker.nativeLinker()
                        .downcallHandle(
                                library.findOrThrow(function),
                                FunctionDescriptor.of(JAVA_INT, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG)));
        long[] four = Arrays.copyOf(arguments, 4);
        try {
            return (int) handle.invokeExact(four[0], four[1], four[2], four[3]);
        } catch (Throwable e) {
            throw new IllegalStateException("NVIDIA's driver could not be called", e);
        }
    }

    long handle() {
        return result.get(JAVA_LONG, 0);
    }
}
