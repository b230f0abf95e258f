package io.winnow.cpu;

import org.slf4j.LoggerFactory;

/** Whether the Vector API can be used. Classes that name it are loaded only if so. */
final class Simd {
    private static final String MODULE = "jdk.incubator.vector";

    static final boolean AVAILABLE = ModuleLayer.boot().findModule(MODULE).isPresent();

    static {
        if (!AVAILABLE) {
            LoggerFactory.getLogger("io.winnow.cpu")
                    .warn("Sorting without vectors. For more speed, launch Java with --add-modules {}", MODULE);
        }
    }

    private Simd() {}
}
