import org.jspecify.annotations.NullMarked;

/** Queries, discovers and monitors an InfiniBand fabric. */
@NullMarked
@SuppressWarnings("module") // The modules that share an internal package are compiled after this one.
module io.ibmad.api {
    requires static org.jspecify;
    requires transitive io.ibmad.ffm;

    exports io.ibmad;
    exports io.ibmad.health;
    exports io.ibmad.health.check;
    exports io.ibmad.monitor;
    exports io.ibmad.ping;
    exports io.ibmad.routing;
    exports io.ibmad.snapshot;
    exports io.ibmad.internal.wording to
            io.ibmad.cli,
            io.ibmad.report;
}
