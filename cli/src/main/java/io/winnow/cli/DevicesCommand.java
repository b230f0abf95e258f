package io.winnow.cli;

import io.winnow.Backend;
import io.winnow.Device;
import picocli.CommandLine.Command;

@Command(name = "devices", description = "Lists what can be used, what cannot and why, and what auto would take.")
final class DevicesCommand extends Subcommand {

    @Override
    void run(Backend backend) {
        for (Device listed : Backend.devices()) {
            Device device = listed.backend().equals(Backend.CPU)
                    ? Backend.CPU.withThreads(backend.threads()).device()
                    : listed;
            out().printf(
                            "%-7s %-12s %s%n",
                            device.backend(), device.usable() ? "usable" : "not usable", device.description());
        }
        Device auto = Backend.AUTO.device();
        out().println(
                        auto.gpu()
                                ? "auto takes " + auto.backend() + " for large work, and cpu for the rest"
                                : "auto takes cpu, since there is no GPU");
        Backend.devices().stream()
                .filter(device -> device.usable() && !device.backend().equals(Backend.CPU))
                .findFirst()
                .ifPresent(device -> out().printf(
                                "To use %s: give a command --backend %1$s. From Java, depend on io.winnow:winnow-tornado-tasks, and launch with%n  java @<(scripts/flags) -Dwinnow.backend=%1$s ...%n",
                                device.backend()));
        out().flush();
        Device asked = backend.device();
        explain("backend: %s (%s)%n".formatted(asked.backend(), asked.description()));
    }
}
