import org.jspecify.annotations.NullMarked;

/** The TornadoVM backend, which {@code io.winnow} finds as a service, and the API for programs that use TornadoVM. */
@NullMarked
module io.winnow.tornado {
    requires transitive io.winnow;
    requires static org.jspecify;
    requires static transitive tornado.api;

    exports io.winnow.tasks;

    opens io.winnow.tornado.kernels to
            tornado.runtime;

    provides io.winnow.spi.Accelerators with
            io.winnow.tornado.TornadoAccelerators;
}
