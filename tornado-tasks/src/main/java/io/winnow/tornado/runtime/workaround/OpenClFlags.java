package io.winnow.tornado.runtime.workaround;

/** TornadoVM builds OpenCL kernels with fast math, which loses subnormals, NaN and -0.0, unless it is given other flags. */
public final class OpenClFlags {
    /** Any flags replace the default ones, and this one only silences warnings. */
    public static final String EXACT = "-w -Dnative_sqrt=sqrt";

    private OpenClFlags() {}
}
