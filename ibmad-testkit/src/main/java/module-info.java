import org.jspecify.annotations.NullMarked;

/** Simulated InfiniBand fabrics for tests. They need no root, native code or network. */
@NullMarked
module io.ibmad.testkit {
    requires static org.jspecify;
    requires transitive io.ibmad.ffm;

    exports io.ibmad.testkit;
    exports io.ibmad.testkit.device;
}
