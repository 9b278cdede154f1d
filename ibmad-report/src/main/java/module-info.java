import org.jspecify.annotations.NullMarked;

/** A health report as one HTML page, with a picture of the fabric. */
@NullMarked
@SuppressWarnings("module") // The command, which shares the internal package, is compiled after this module.
module io.ibmad.report {
    requires static org.jspecify;
    requires transitive io.ibmad.api;
    requires com.samskivert.jmustache;

    exports io.ibmad.report;
    exports io.ibmad.internal.report to
            io.ibmad.cli;

    opens io.ibmad.report to
            com.samskivert.jmustache;
}
