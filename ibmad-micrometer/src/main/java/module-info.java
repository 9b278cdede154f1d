import org.jspecify.annotations.NullMarked;

/** The counters of an InfiniBand fabric as Micrometer meters. */
@NullMarked
@SuppressWarnings({"requires-automatic", "requires-transitive-automatic"}) // Micrometer has no module descriptor
module io.ibmad.micrometer {
    requires static org.jspecify;
    requires transitive io.ibmad.api;
    requires transitive micrometer.core;

    exports io.ibmad.micrometer;
}
