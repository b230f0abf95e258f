package io.winnow;

import io.winnow.internal.cpu.CpuExecutable;
import io.winnow.internal.cpu.parallel.Workers;
import io.winnow.internal.memory.Elements;
import io.winnow.internal.memory.HostBuffer;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.CompiledStep;
import io.winnow.internal.step.Fusion;
import io.winnow.internal.step.Program;
import io.winnow.internal.step.RunMonitor;
import io.winnow.internal.step.Sizes;
import io.winnow.spi.Accelerators;
import io.winnow.spi.Executable;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The only accelerator of this module's tests: a GPU behind the ptx driver that fails when told to. */
@SuppressWarnings("exports")
public final class FakeGpu implements Accelerators {
    static final Set<Executable> OPEN = ConcurrentHashMap.newKeySet();
    static volatile boolean compiles = true;
    static volatile boolean uploads = true;

    public FakeGpu() {}

    static void reset() {
        compiles = true;
        uploads = true;
    }

    @Override
    public Device probe(Backend driver) {
        boolean there = driver.equals(Backend.PTX);
        return new Device(driver, there, there, there ? "a fake GPU" : "no such driver here");
    }

    @Override
    public long freeBytes(Backend driver) {
        return Long.MAX_VALUE;
    }

    @Override
    public long neededBytes(Backend driver, Program program) {
        return program.ports().stream().mapToLong(Buffer::byteSize).sum();
    }

    @Override
    public Executable compile(
            Backend driver, Program program, Map<Buffer, HostBuffer> memory, long spareBytes, RunMonitor monitor) {
        if (!compiles) {
            throw new BackendException("a kernel did not compile");
        }
        return new OwnMemory(program, memory);
    }

    /** Does a program's work on the CPU, but sees and shows only what is uploaded and downloaded. */
    private static final class OwnMemory implements Executable {
        private final Map<Buffer, HostBuffer> host;
        private final Map<Buffer, MemorySegment> device = new HashMap<>();
        private final Executable cpu;

        OwnMemory(Program program, Map<Buffer, HostBuffer> host) {
            this.host = host;
            host.keySet()
                    .forEach(port ->
                            device.put(port, Elements.onHeap(port.capacity().length(), port.width())));
            cpu = new CpuExecutable(
                    program, device, Shape.MAX_LENGTH, new Workers(1, program.tuning(), new RunMonitor()));
            OPEN.add(this);
        }

        @Override
        public List<CompiledStep> steps() {
            return cpu.steps();
        }

        @Override
        public Fusion fusion() {
            return cpu.fusion();
        }

        @Override
        public int upload(Buffer input, int length) {
            if (!uploads) {
                throw new BackendException("an upload failed");
            }
            Elements.copy(host.get(input).data(), 0, device.get(input), 0, length, input.width());
            return length;
        }

        @Override
        public void download(Buffer output, int length) {
            Elements.copy(device.get(output), 0, host.get(output).data(), 0, length, output.width());
        }

        @Override
        public void carry(Sizes sizes) {
            cpu.carry(sizes);
        }

        @Override
        public long scratchBytes() {
            return 0;
        }

        @Override
        public void close() {
            cpu.close();
            OPEN.remove(this);
        }
    }
}
