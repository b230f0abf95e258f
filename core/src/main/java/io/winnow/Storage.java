package io.winnow;

import io.winnow.internal.memory.HostBuffer;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the views of one stretch of memory share: its lifetime, and whether it or a device holds the newer values. */
final class Storage {
    private final @Nullable Arena arena;
    private final @Nullable HostBuffer hostBuffer;

    /** The owner and each pipeline bound to it. A driver keeps raw addresses, so the memory must outlive them all. */
    private int holders = 1;

    private volatile boolean closed;
    private volatile @Nullable Runnable download;

    /** Whether it can be written behind Winnow's back, so that every run must assume it was. */
    private boolean exposed;

    private boolean touched;
    private long version;

    /** The parts that started runs are using. */
    private volatile List<Claim> claims = List.of();

    /** A column that a run on another thread reads, or also writes. */
    record Claim(MemorySegment memory, String name, boolean writes, Thread runner) {}

    private Storage(@Nullable Arena arena, @Nullable HostBuffer hostBuffer) {
        this.arena = arena;
        this.hostBuffer = hostBuffer;
        this.exposed = hostBuffer == null;
    }

    static Storage foreign() {
        return new Storage(null, null);
    }

    @SuppressWarnings("MustBeClosedChecker") // The last release() closes it.
    static Storage allocate(long byteSize) {
        Arena arena = Arena.ofShared();
        return new Storage(arena, new HostBuffer(arena, byteSize));
    }

    @Nullable
    HostBuffer hostBuffer() {
        return hostBuffer;
    }

    boolean isClosed() {
        return closed;
    }

    /** Throws if a run on another thread writes this part of the memory, or reads what would be written. */
    void requireFree(MemorySegment memory, boolean writing) {
        List<Claim> current = claims;
        if (!current.isEmpty()) {
            current.forEach(claim -> requireClear(claim, memory, writing));
        }
    }

    private static void requireClear(Claim claim, MemorySegment memory, boolean writing) {
        if ((writing || claim.writes)
                && !claim.runner.equals(Thread.currentThread())
                && claim.memory.asOverlappingSlice(memory).isPresent()) {
            throw new IllegalStateException(
                    "%s cannot be %s, since a run that start() began is %s it: call await() on its pipeline first"
                            .formatted(claim.name, writing ? "written" : "read", claim.writes ? "writing" : "reading"));
        }
    }

    synchronized void claim(Claim claim) {
        claims = Stream.concat(claims.stream(), Stream.of(claim)).toList();
    }

    synchronized void dropClaimsOf(Thread runner) {
        claims = claims.stream().filter(claim -> !claim.runner.equals(runner)).toList();
    }

    void beforeRead() {
        Runnable pending = download;
        if (pending != null) {
            pending.run();
        }
    }

    void beforeWrite() {
        beforeRead();
        // Testing first lets threads fill a column together without fighting over this flag.
        if (!touched) {
            touched = true;
        }
    }

    void expose() {
        exposed = true;
    }

    boolean isExposed() {
        return exposed;
    }

    /** Records that the values changed, and what must run before they are read, if anything. That ends by calling {@link #downloaded}. */
    void changed(@Nullable Runnable download) {
        this.download = download;
        touched = true;
    }

    /** Records that the host now has the values that a device had. */
    void downloaded() {
        download = null;
    }

    boolean awaitsDownload() {
        return download != null;
    }

    /** A number that differs from the last one if the values may have changed since. */
    synchronized long version() {
        if (touched || exposed) {
            touched = false;
            version++;
        }
        return version;
    }

    synchronized void hold() {
        if (closed) {
            throw new IllegalStateException("the column is closed");
        }
        holders++;
    }

    synchronized void release() {
        if (--holders == 0 && arena != null) {
            arena.close();
        }
    }

    synchronized void close() {
        if (!closed) {
            closed = true;
            release();
        }
    }
}
