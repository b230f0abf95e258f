package io.winnow;

import io.winnow.spi.Program;
import io.winnow.spi.Tuning;
import java.util.Optional;

/** The device that a program goes to, and why. */
record Choice(Device device, String reason) {

    /**
     * Chooses.
     *
     * @param oneOff whether the program will run just once
     * @throws BackendException if a named backend has no device
     */
    static Choice of(Backend backend, Program program, boolean oneOff) {
        if (!backend.is(Backend.AUTO)) {
            return new Choice(backend.device(), backend + " was asked for");
        }
        if (program.work() < (oneOff ? Tuning.DEFAULT.gpuOneOffWork() : Tuning.DEFAULT.gpuWork())) {
            return cpu(backend, "too little work to repay transfer and compilation for a GPU");
        }
        Optional<Device> gpu = Devices.gpu();
        return gpu.map(device -> new Choice(device, "auto: there is a GPU, and enough work for it"))
                .orElseGet(() -> cpu(backend, "no GPU: " + Devices.whyNoGpu()));
    }

    static Choice cpu(Backend auto, String why) {
        return new Choice(Devices.cpu(auto), "auto: " + why);
    }

    boolean onCpu() {
        return device.backend().is(Backend.CPU);
    }

    @Override
    public String toString() {
        return "%s (%s); %s".formatted(device.backend(), device.description(), reason);
    }
}
