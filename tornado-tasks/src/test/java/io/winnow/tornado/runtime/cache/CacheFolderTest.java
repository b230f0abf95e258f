package io.winnow.tornado.runtime.cache;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CacheFolderTest {
    @TempDir
    Path home;

    @Test
    void anEntryThatIsDamagedOrRenamedIsMissing() throws IOException {
        CacheFolder folder = CacheFolder.open(home.resolve("kernels"), 1000).orElseThrow();
        folder.write("a", "first\nkernel");
        Path first = files().getFirst();
        byte[] whole = Files.readAllBytes(first);
        assertThat(folder.read("a")).contains("first\nkernel");
        for (int i = 0; i < whole.length; i++) {
            byte[] flipped = whole.clone();
            flipped[i] ^= (byte) (1 << i % 8);
            Files.write(first, flipped);
            assertThat(folder.read("a")).isEmpty();
            Files.write(first, Arrays.copyOf(whole, i));
            assertThat(folder.read("a")).isEmpty();
        }
        Files.delete(first);
        folder.write("b", "second");
        Files.write(files().getFirst(), whole);
        assertThat(folder.read("b")).isEmpty();
    }

    @Test
    void itEvictsWhatWasUsedLongestAgoAndNothingOfTheUsers() throws IOException {
        CacheFolder folder = CacheFolder.open(home.resolve("kernels"), 2500).orElseThrow();
        Path notes = Files.writeString(home.resolve("kernels/notes.txt"), "n".repeat(9000));
        folder.write("used", "u".repeat(1000));
        folder.write("idle", "i".repeat(1000));
        for (Path file : files()) {
            Files.setLastModifiedTime(file, FileTime.fromMillis(0));
        }
        assertThat(folder.read("used")).isPresent();
        folder.write("new", "n".repeat(1000));
        folder.evict();
        assertThat(Stream.of("used", "idle", "new")
                        .filter(key -> folder.read(key).isPresent()))
                .containsExactly("used", "new");
        assertThat(notes).exists();
    }

    @Test
    void itIsPrivateOrUnused() throws IOException {
        Path path = home.resolve("kernels");
        assertThat(CacheFolder.open(path, 1)).isPresent();
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(path)))
                .isEqualTo("rwx------");
        Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rwxrwx---"));
        assertThat(CacheFolder.open(path, 1)).isEmpty();
        assertThat(CacheFolder.open(Files.createFile(home.resolve("file")), 1)).isEmpty();
    }

    private List<Path> files() throws IOException {
        try (Stream<Path> files = Files.list(home.resolve("kernels"))) {
            return files.toList();
        }
    }
}
