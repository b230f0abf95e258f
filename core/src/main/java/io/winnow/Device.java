package io.winnow;

/**
 * What a backend would run on.
 *
 * @param backend one of {@code CPU}, {@code CUDA}, {@code PTX} and {@code OPENCL}, with the device index that was asked for
 * @param usable whether asking for that backend works
 * @param gpu whether it is a real GPU, which OpenCL's devices need not be
 * @param description the device's name, or why there is none
 */
public record Device(Backend backend, boolean usable, boolean gpu, String description) {}
