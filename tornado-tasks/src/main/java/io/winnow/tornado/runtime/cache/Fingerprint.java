package io.winnow.tornado.runtime.cache;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.winnow.Backend;
import io.winnow.tornado.runtime.workaround.OpenClFlags;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.CodeSource;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.common.TornadoDevice;
import uk.ac.manchester.tornado.api.runtime.TornadoRuntimeProvider;

/** Digests of whatever shapes the code that TornadoVM generates. */
final class Fingerprint {
    private static final Map<String, String> OF_LOCATIONS = new ConcurrentHashMap<>();

    private Fingerprint() {}

    static String of(String text) {
        return HexFormat.of().formatHex(sha256().digest(text.getBytes(UTF_8)));
    }

    /** All that the kernels of one device have in common: the builds of Winnow, TornadoVM and Java, the driver, the device and the flags. */
    static String of(TornadoDevice device) throws IOException {
        StringBuilder text = new StringBuilder(Runtime.version() + OpenClFlags.EXACT);
        for (Class<?> type : List.of(
                Backend.class,
                TaskGraph.class,
                TornadoRuntimeProvider.getTornadoRuntime().getClass(),
                device.getClass())) {
            text.append(ofBuild(type));
        }
        text.append(List.of(
                device.getTornadoVMBackend(),
                device.getPlatformName(),
                device.getPhysicalDevice().getDeviceName(),
                device.getDeviceType(),
                device.getDeviceLocalMemorySize()));
        System.getProperties().stringPropertyNames().stream()
                .filter(name -> name.matches("(tornado|(jdk\\.)?graal)\\..*"))
                .sorted()
                .forEach(name -> text.append('\n').append(name).append('=').append(System.getProperty(name)));
        return of(text.toString());
    }

    /** Of the content of the jar or folder that a class came from. A version number would not tell two snapshots apart. */
    static String ofBuild(Class<?> type) throws IOException {
        CodeSource source = type.getProtectionDomain().getCodeSource();
        String location = source == null ? "" : String.valueOf(source.getLocation());
        if (!location.startsWith("file:")) {
            throw new IOException(type + " was not loaded from a file");
        } else if (!OF_LOCATIONS.containsKey(location)) {
            OF_LOCATIONS.put(location, ofFiles(location));
        }
        return Objects.requireNonNull(OF_LOCATIONS.get(location));
    }

    private static String ofFiles(String location) throws IOException {
        MessageDigest digest = sha256();
        try (Stream<Path> tree = Files.walk(Path.of(new URI(location)).toRealPath());
                OutputStream sink = new DigestOutputStream(OutputStream.nullOutputStream(), digest)) {
            for (Path file : tree.filter(Files::isRegularFile).sorted().toList()) {
                Files.copy(file, sink);
            }
        } catch (URISyntaxException e) {
            throw new IOException(e);
        }
        return HexFormat.of().formatHex(digest.digest());
    }

    private static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every Java has SHA-256", e);
        }
    }
}
