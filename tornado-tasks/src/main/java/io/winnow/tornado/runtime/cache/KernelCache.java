package io.winnow.tornado.runtime.cache;

import io.winnow.tornado.launch.Task;
import io.winnow.tornado.runtime.workaround.Prebuilt;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import uk.ac.manchester.tornado.api.ImmutableTaskGraph;
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.common.SchedulableTask;
import uk.ac.manchester.tornado.api.common.TaskPackage;
import uk.ac.manchester.tornado.api.common.TornadoDevice;
import uk.ac.manchester.tornado.api.enums.TornadoVMBackendType;

/**
 * The cache as one plan uses it while it starts. A kernel that is there joins its graph as source, which skips TornadoVM's compiler, and the
 * others are stored once they are compiled. Trouble with the disk only ever means compiling.
 */
public final class KernelCache implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(KernelCache.class);

    private final TornadoDevice device;
    private final boolean isPtx;
    private final Optional<CacheFolder> folder;
    private final List<Path> sources = new ArrayList<>();
    private final List<Miss> misses = new ArrayList<>();
    private @Nullable String common;

    private record Miss(int graph, String id, String key) {}

    public KernelCache(TornadoDevice device) {
        this.device = device;
        isPtx = device.getTornadoVMBackend() == TornadoVMBackendType.PTX;
        folder = CacheFolder.configured();
    }

    /** Adds a task to the graph with that index. A user's method is always compiled, since its code may depend on anything. */
    public void add(TaskGraph graph, int index, Task task, TaskPackage packed) {
        try {
            if (folder.isPresent() && !task.isUsers()) {
                Method method = CompilerInternals.methodOf(packed.getTaskParameters()[0]);
                String key = keyOf(method, task);
                Optional<Generated> kept = folder.get().read(key).map(Generated::parse);
                if (kept.isPresent()) {
                    addPrebuilt(graph, packed, method, kept.get());
                    return;
                }
                misses.add(new Miss(index, graph.getTaskGraphName() + "." + packed.getId(), key));
            }
        } catch (IOException e) {
            LOG.debug("a kernel was not taken from the cache", e);
        }
        graph.addTask(packed);
    }

    /** It leaves the arrays out, so a kernel must take every length from its control array: TornadoVM would compile an array's own in. */
    private String keyOf(Method method, Task task) throws IOException {
        if (common == null) {
            common = Fingerprint.of(device) + Fingerprint.ofBuild(KernelCache.class);
        }
        return List.of(
                        common,
                        Fingerprint.ofBuild(method.getDeclaringClass()),
                        method,
                        task.constants(),
                        task.grid().threadsPerGroup())
                .toString();
    }

    /** The file is written before the task is added, so that a failure leaves the graph as it was. */
    private void addPrebuilt(TaskGraph graph, TaskPackage packed, Method method, Generated code) throws IOException {
        Path source = folder.orElseThrow().temporary();
        sources.add(source);
        SchedulableTask task = Prebuilt.of(graph, packed, method.getName(), source, code.accesses());
        Files.writeString(source, code.sourceAs(isPtx ? CompilerInternals.ptxFunctionOf(task) : code.function()));
        Prebuilt.add(graph, packed.getId(), task);
    }

    /** Stores the kernels that were missing, from those of the graphs that have run. */
    public void store(List<ImmutableTaskGraph> graphs) {
        Set<String> stored = new HashSet<>();
        try {
            for (Miss miss : misses) {
                Optional<Generated> code = stored.contains(miss.key)
                        ? Optional.empty()
                        : CompilerInternals.codeOf(graphs.get(miss.graph), miss.id, isPtx);
                if (code.isPresent()) {
                    folder.orElseThrow().write(miss.key, code.get().format());
                    stored.add(miss.key);
                }
            }
            if (!stored.isEmpty()) {
                folder.orElseThrow().evict();
            }
        } catch (IOException e) {
            LOG.debug("a kernel was not stored in the cache", e);
        }
    }

    @Override
    public void close() {
        sources.forEach(file -> file.toFile().delete());
    }
}
