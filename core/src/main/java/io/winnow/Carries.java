package io.winnow;

import io.winnow.internal.step.Program;
import io.winnow.internal.step.Sizes;
import io.winnow.spi.Executable;
import java.util.List;
import java.util.concurrent.locks.Lock;

/** The inputs of a pipeline that each run leaves an output in. On a device their columns are downloaded only when the host needs them. */
final class Carries {
    private final List<Program.Carry> carries;
    private final Ports ports;
    private final Lock lock;

    /** Whether a download failed when some of the columns had their new values, and others did not. */
    private boolean isTorn;

    /** @param lock the pipeline's, which a download holds */
    Carries(Program program, Ports ports, Lock lock) {
        carries = program.carries();
        this.ports = ports;
        this.lock = lock;
    }

    boolean writes(Port port) {
        return carries.stream().anyMatch(carry -> carry.input().equals(port.buffer()));
    }

    boolean reads(Port port) {
        return carries.stream().anyMatch(carry -> carry.output().equals(port.buffer()));
    }

    void prepare() {
        if (isTorn) {
            throw new BackendException(
                    "the device failed while it handed back the carried state, so this pipeline must be closed and compiled again");
        }
        carries.forEach(carry -> ports.of(carry.input()).prepare(true));
    }

    /** Throws unless each output of a run fits its input. */
    void requireRoom(Sizes sizes) {
        for (Program.Carry carry : carries) {
            if (!ports.of(carry.input()).holds(sizes.of(carry.output()))) {
                throw new IllegalArgumentException("carry needs a capacity of %s for %s, but %s has one of %s"
                        .formatted(
                                sizes.of(carry.output()),
                                carry.output().name(),
                                carry.input().name(),
                                carry.input().capacity()));
            }
        }
    }

    /** Whether the host lacks some of the values, so that the CPU could not take over from a device that failed. */
    boolean areOnlyOnDevice() {
        return isTorn
                || carries.stream()
                        .anyMatch(carry -> ports.column(carry.input()).storage().awaitsDownload());
    }

    /** Gives the columns what a run that has succeeded carried to them, at once or when they are next used. */
    void publish(Executable executable, boolean onCpu, Sizes sizes) {
        isTorn = true;
        for (Program.Carry carry : carries) {
            Port input = ports.of(carry.input());
            Shape shape = sizes.of(carry.output());
            if (onCpu || !input.isLazy()) {
                executable.download(carry.input(), shape.length());
                input.deliver(shape.length());
            } else {
                input.promise(() -> download(executable, input));
            }
            input.column()
                    .reshape(shape)
                    .withLevels(ports.column(carry.output()).levels().orElse(null));
            if (!onCpu) {
                input.isOnDevice(shape.length());
            }
        }
        isTorn = false;
    }

    private void download(Executable executable, Port input) {
        lock.lock();
        try {
            input.column().requireOpen(input.buffer().name());
            if (input.column().storage().awaitsDownload()) {
                executable.download(input.buffer(), input.lengthOnDevice());
                input.column().storage().downloaded();
            }
        } finally {
            lock.unlock();
        }
    }
}
