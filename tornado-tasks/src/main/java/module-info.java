import org.jspecify.annotations.NullMarked;

/** The TornadoVM backend, which {@code io.winnow} finds as a service. */
@NullMarked
module io.winnow.tornado {
    requires io.winnow;
    requires static org.jspecify;
    requires static tornado.api;

    opens io.winnow.tornado.kernels to
            tornado.runtime;

    provides io.winnow.spi.Accelerators with
            io.winnow.tornado.TornadoAccelerators;
}
