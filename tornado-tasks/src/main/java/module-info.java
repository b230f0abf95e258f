import org.jspecify.annotations.NullMarked;

/** The TornadoVM backend, which {@code io.winnow} finds as a service, and the API for programs that use TornadoVM. */
@NullMarked
module io.winnow.tornado {
    requires transitive io.winnow;
    requires org.slf4j;
    requires static org.jspecify;
    requires static transitive tornado.api;

    exports io.winnow.tasks;

    // TornadoVM reads the bytecode of the kernels.
    opens io.winnow.tornado.check to
            tornado.runtime;
    opens io.winnow.tornado.formula to
            tornado.runtime;
    opens io.winnow.tornado.group to
            tornado.runtime;
    opens io.winnow.tornado.kernel to
            tornado.runtime;
    opens io.winnow.tornado.move to
            tornado.runtime;
    opens io.winnow.tornado.scan to
            tornado.runtime;
    opens io.winnow.tornado.segment to
            tornado.runtime;
    opens io.winnow.tornado.select to
            tornado.runtime;
    opens io.winnow.tornado.sort to
            tornado.runtime;
    opens io.winnow.tornado.window to
            tornado.runtime;

    provides io.winnow.spi.Accelerators with
            io.winnow.tornado.TornadoAccelerators;
}
