import org.jspecify.annotations.NullMarked;

/** Sorting dataflow: the API, the planner and the CPU backend. */
@NullMarked
module io.winnow {
    requires org.slf4j;
    requires static jdk.incubator.vector;
    requires static org.jspecify;

    exports io.winnow;
    exports io.winnow.kernel;
    exports io.winnow.spi to
            io.winnow.tornado;

    uses io.winnow.spi.Accelerators;
}
