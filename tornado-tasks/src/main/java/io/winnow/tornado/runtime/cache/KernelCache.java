package io.winnow.tornado.runtime.cache;

import io.winnow.tornado.launch.Task;
import io.winnow.tornado.runtime.workaround.Prebuilt;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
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
    /** Many tasks of a plan have one kernel, so each entry is read once, and each source is written once. */
    private final Map<String, Optional<Generated>> entries = new HashMap<>();

    private final Map<String, Path> sources = new HashMap<>();
    private final List<Path> files = new ArrayList<>();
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
                Optional<Generated> kept =
                        entries.computeIfAbsent(key, _ -> folder.get().read(key).map(Generated::parse));
                if (kept.isPresent()) {
                    addPrebuilt(graph, packed, method, key, kept.get());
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
    private void addPrebuilt(TaskGraph graph, TaskPackage packed, Method method, String key, Generated code)
            throws IOException {
        Function<Path, SchedulableTask> from =
                source -> Prebuilt.of(graph, packed, method.getName(), source, code.accesses());
        String function = isPtx ? CompilerInternals.ptxFunctionOf(from.apply(Path.of(""))) : code.function();
        if (!sources.containsKey(key + function)) {
            files.add(folder.orElseThrow().temporary());
            sources.put(key + function, Files.writeString(files.getLast(), code.sourceAs(function)));
        }
        Prebuilt.add(graph, packed.getId(), from.apply(Objects.requireNonNull(sources.get(key + function))));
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
        files.forEach(file -> file.toFile().delete());
    }
}
