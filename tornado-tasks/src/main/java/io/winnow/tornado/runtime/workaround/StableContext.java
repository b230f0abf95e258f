package io.winnow.tornado.runtime.workaround;

import org.jspecify.annotations.Nullable;
import uk.ac.manchester.tornado.api.KernelContext;

/**
 * The ptx driver names a kernel after the hash code of its context. With this one the name is the same in every launch, and so NVIDIA's driver
 * finds the machine code in its own cache.
 */
public final class StableContext extends KernelContext {
    /** Any number will do that is not negative, since a name cannot hold a minus sign. */
    private static final int HASH = 1_234_567_891;

    @Override
    public int hashCode() {
        return HASH;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof StableContext;
    }
}
