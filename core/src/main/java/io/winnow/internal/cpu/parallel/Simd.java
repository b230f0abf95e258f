package io.winnow.internal.cpu.parallel;

import java.util.function.DoubleSupplier;
import org.slf4j.LoggerFactory;

/**
 * Whether the Vector API is in use. Classes that name it are loaded only if so. Its code is very slow until the JIT has compiled it, which
 * costs a process over half a second. So plain loops do the work until enough has been asked for to repay that.
 */
public final class Simd {
    private static final String MODULE = "jdk.incubator.vector";

    /** The command's launcher exports this in place of adding the module, which would have the JVM print a warning in every run. */
    private static final String LOADER_PACKAGE = "jdk.internal.module";

    /** In the units of {@code auto}'s crossovers, each of which is a millisecond or two in plain loops. */
    private static final double ENOUGH_WORK = 1000;

    private static final boolean IS_IN_BOOT_LAYER =
            ModuleLayer.boot().findModule(MODULE).isPresent();

    private static volatile boolean isSettled;
    private static volatile boolean isUsed;
    private static double workSoFar;

    static {
        // The tests and benchmarks are about the vector code, however little they ask of it.
        if (Boolean.getBoolean("winnow.internal.vectorsAtOnce")) {
            expect(() -> ENOUGH_WORK);
        }
    }

    private Simd() {}

    /** It may turn true at any time, and then stays so. Both kinds of loop give the same results. */
    public static boolean isUsed() {
        return isUsed;
    }

    public static boolean isAvailable() {
        return isSettled
                ? isUsed
                : IS_IN_BOOT_LAYER || Object.class.getModule().isExported(LOADER_PACKAGE, Simd.class.getModule());
    }

    /** Tells of work that is about to be compiled. */
    public static void expect(DoubleSupplier work) {
        if (!isSettled) {
            add(work.getAsDouble());
        }
    }

    private static synchronized void add(double work) {
        workSoFar += work;
        if (workSoFar >= ENOUGH_WORK && !isSettled) {
            boolean hasModule = IS_IN_BOOT_LAYER || load();
            isUsed = hasModule && VectorWidth.holdsTwoLongs();
            isSettled = true;
            if (!hasModule) {
                LoggerFactory.getLogger("io.winnow.cpu")
                        .warn("Sorting without vectors. For more speed, launch Java with --add-modules {}", MODULE);
            }
        }
    }

    /** The JDK loads the modules of its agents with this method. */
    private static boolean load() {
        try {
            Class.forName(LOADER_PACKAGE + ".Modules")
                    .getMethod("loadModule", String.class)
                    .invoke(null, MODULE);
            return true;
        } catch (ReflectiveOperationException _) {
            return false;
        }
    }
}
