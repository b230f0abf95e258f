package io.winnow.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The peers that are other programs. Each is started once, and gets its jobs as lines and its data as files. */
final class Programs implements AutoCloseable {
    private static final double SECONDS = 0.3;

    private final Path folder;
    private final Map<Peer.Program, Optional<Process>> started = new EnumMap<>(Peer.Program.class);
    private final Set<Path> files = new HashSet<>();

    Programs() throws IOException {
        folder = Files.createTempDirectory("winnow-bench");
    }

    /** It is deleted with all that it holds. */
    Path folder() {
        return folder;
    }

    /** Empty if the program or its library is not installed. */
    Optional<Measurement> measure(Peer.Job job) throws IOException {
        Process process =
                started.computeIfAbsent(job.program(), Programs::start).orElse(null);
        if (process == null) {
            return Optional.empty();
        }
        StringBuilder line = new StringBuilder().append(SECONDS);
        for (Object word : job.words()) {
            line.append('\t').append(word instanceof Data data ? fileOf(data) : word);
        }
        process.outputWriter(UTF_8).append(line).append('\n').flush();
        String answer = process.inputReader(UTF_8).readLine();
        if (answer == null) {
            throw new IOException("the peer program failed on " + line);
        } else if (answer.equals("missing")) {
            return Optional.empty();
        }
        String[] parts = answer.split(" ", 2);
        return Optional.of(new Measurement(Double.parseDouble(parts[0]), Long.parseUnsignedLong(parts[1]), Map.of()));
    }

    private static Optional<Process> start(Peer.Program program) {
        List<String> command = switch (program) {
            case CUB -> List.of(System.getProperty("winnow.bench.cub", "cub"));
            case PYTHON -> List.of("python3", "-B", System.getProperty("winnow.bench.python", "peers.py"));
        };
        try {
            return Optional.of(new ProcessBuilder(command)
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start());
        } catch (IOException _) {
            return Optional.empty();
        }
    }

    private Path fileOf(Data data) throws IOException {
        Path file = folder.resolve(data.name());
        if (files.add(file)) {
            try (Arena arena = Arena.ofShared();
                    FileChannel channel = FileChannel.open(file, CREATE_NEW, READ, WRITE)) {
                data.writeTo(channel.map(FileChannel.MapMode.READ_WRITE, 0, data.byteSize(), arena));
            }
        }
        return file;
    }

    /** Frees the disk of all but the data that these peers need. */
    void keepOnlyDataOf(List<Peer> peers) throws IOException {
        Set<Path> needed = peers.stream()
                .flatMap(peer -> peer.source() instanceof Peer.Job job ? job.words().stream() : Stream.empty())
                .flatMap(word -> word instanceof Data data ? Stream.of(folder.resolve(data.name())) : Stream.empty())
                .collect(Collectors.toSet());
        for (Path file : Set.copyOf(files)) {
            if (!needed.contains(file) && files.remove(file)) {
                Files.deleteIfExists(file);
            }
        }
    }

    @Override
    public void close() throws IOException {
        started.values().forEach(process -> process.ifPresent(Process::destroy));
        try (Stream<Path> tree = Files.walk(folder)) {
            for (Path file : tree.toList().reversed()) {
                Files.delete(file);
            }
        }
    }
}
