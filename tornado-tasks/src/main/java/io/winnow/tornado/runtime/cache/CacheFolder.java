package io.winnow.tornado.runtime.cache;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Texts by key, in a folder that only its owner can write, since what is kept there will be run. Processes may share it: an entry appears
 * in one step, and begins with a digest of its key and text, so one that is damaged or renamed counts as missing.
 */
final class CacheFolder {
    static final String PROPERTY = "winnow.cache";

    private static final long MOST_BYTES = 128 << 20;
    private static final Logger LOG = LoggerFactory.getLogger(CacheFolder.class);
    private static final Set<PosixFilePermission> PRIVATE = PosixFilePermissions.fromString("rwx------");

    /** Eviction deletes only what has such a name, whatever else the user keeps in the folder. */
    private static final String ENDING = ".kernel";

    private final Path path;
    private final long mostBytes;

    private CacheFolder(Path path, long mostBytes) {
        this.path = path;
        this.mostBytes = mostBytes;
    }

    /** The folder that the user chose, or else the usual one. It is empty if the cache is turned off, or cannot be private. */
    static Optional<CacheFolder> configured() {
        String home = Optional.ofNullable(System.getenv("XDG_CACHE_HOME"))
                .filter(folder -> !folder.isEmpty())
                .orElse(System.getProperty("user.home") + "/.cache");
        String chosen = System.getProperty(PROPERTY, home + "/winnow");
        // Java gives "?" as the home of a user who has none.
        return chosen.equals("off") || chosen.startsWith("?")
                ? Optional.empty()
                : open(Path.of(chosen, "kernels"), MOST_BYTES);
    }

    static Optional<CacheFolder> open(Path path, long mostBytes) {
        try {
            Files.createDirectories(path, PosixFilePermissions.asFileAttribute(PRIVATE));
            PosixFileAttributes folder = Files.readAttributes(path, PosixFileAttributes.class);
            // The owner of a new file is the one sure sign of who is running.
            Path probe = Files.createTempFile(path, "", ENDING);
            boolean isOurs = Files.getOwner(probe).equals(folder.owner());
            Files.delete(probe);
            if (isOurs && PRIVATE.containsAll(folder.permissions())) {
                return Optional.of(new CacheFolder(path.toRealPath(), mostBytes));
            }
            LOG.warn("compiled kernels are not kept, since other users have access to {}", path);
        } catch (IOException | UnsupportedOperationException e) {
            LOG.debug("compiled kernels cannot be kept in {}", path, e);
        }
        return Optional.empty();
    }

    Optional<String> read(String key) {
        Path file = fileOf(key);
        try {
            String[] digestAndText = Files.readString(file).split("\n", 2);
            Files.setLastModifiedTime(file, FileTime.from(Instant.now()));
            return digestAndText.length == 2 && digestAndText[0].equals(Fingerprint.of(key + digestAndText[1]))
                    ? Optional.of(digestAndText[1])
                    : Optional.empty();
        } catch (IOException _) {
            return Optional.empty();
        }
    }

    void write(String key, String text) throws IOException {
        Files.move(
                Files.writeString(temporary(), Fingerprint.of(key + text) + "\n" + text),
                fileOf(key),
                StandardCopyOption.ATOMIC_MOVE);
    }

    /** A file for the caller to delete. If its process dies first, the file is evicted in its turn. */
    Path temporary() throws IOException {
        return Files.createTempFile(path, "", ENDING);
    }

    /** Deletes the entries that were used longest ago, until the rest fit. */
    void evict() throws IOException {
        record Use(File file, long time) {}
        try (Stream<Path> files = Files.list(path)) {
            List<Use> newestFirst = files.map(Path::toFile)
                    .filter(file -> file.getName().endsWith(ENDING))
                    .map(file -> new Use(file, file.lastModified()))
                    .sorted(Comparator.comparingLong(Use::time).reversed())
                    .toList();
            long bytes = 0;
            for (Use use : newestFirst) {
                bytes += use.file.length();
                if (bytes > mostBytes) {
                    Files.deleteIfExists(use.file.toPath());
                }
            }
        }
    }

    private Path fileOf(String key) {
        return path.resolve(Fingerprint.of(key) + ENDING);
    }
}
