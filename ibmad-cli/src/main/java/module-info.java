import org.jspecify.annotations.NullMarked;

/** The ibmad command. */
@NullMarked
open module io.ibmad.cli {
    requires static org.jspecify;
    requires com.fasterxml.jackson.core;
    requires com.fasterxml.jackson.jr.ob;
    requires de.siegmar.fastcsv;
    requires info.picocli;
    requires io.ibmad.api;
    requires io.ibmad.report;
    requires io.ibmad.testkit;
    requires jdk.httpserver;
}
