import org.jspecify.annotations.NullMarked;

/** InfiniBand management values and their encodings. Nothing here starts a thread or opens a device. */
@NullMarked
@SuppressWarnings("module") // The modules that share the internal package are compiled after this one.
module io.ibmad.codec {
    requires static org.jspecify;

    exports io.ibmad.address;
    exports io.ibmad.attribute;
    exports io.ibmad.capture;
    exports io.ibmad.congestion;
    exports io.ibmad.failure;
    exports io.ibmad.file;
    exports io.ibmad.forwarding;
    exports io.ibmad.link;
    exports io.ibmad.mad;
    exports io.ibmad.notice;
    exports io.ibmad.phy;
    exports io.ibmad.pma;
    exports io.ibmad.pma.detail;
    exports io.ibmad.sa;
    exports io.ibmad.sa.record;
    exports io.ibmad.smp;
    exports io.ibmad.smp.table;
    exports io.ibmad.text;
    exports io.ibmad.topology;
    exports io.ibmad.topology.diff;
    exports io.ibmad.topology.file;
    exports io.ibmad.topology.plan;
    exports io.ibmad.vendor;
    exports io.ibmad.internal.codec to
            io.ibmad.api,
            io.ibmad.cli,
            io.ibmad.ffm,
            io.ibmad.testkit;
    exports io.ibmad.internal.codec.mad to
            io.ibmad.api,
            io.ibmad.ffm,
            io.ibmad.testkit;
    exports io.ibmad.internal.codec.pma to
            io.ibmad.api;
    exports io.ibmad.internal.register to
            io.ibmad.api,
            io.ibmad.testkit;
    exports io.ibmad.internal.replay to
            io.ibmad.api,
            io.ibmad.testkit;
    exports io.ibmad.internal.wire to
            io.ibmad.api,
            io.ibmad.testkit;
}
