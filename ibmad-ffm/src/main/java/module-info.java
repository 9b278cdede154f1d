import org.jspecify.annotations.NullMarked;

/** The MAD transport, and its implementation on the Linux umad device. This is the only module with native calls. */
@NullMarked
module io.ibmad.ffm {
    requires static org.jspecify;
    requires transitive io.ibmad.codec;

    exports io.ibmad.transport;
}
