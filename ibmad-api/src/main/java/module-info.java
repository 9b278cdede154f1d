import org.jspecify.annotations.NullMarked;

/** Queries, discovers and monitors an InfiniBand fabric. */
@NullMarked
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
}
