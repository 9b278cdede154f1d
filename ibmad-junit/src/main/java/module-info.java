import org.jspecify.annotations.NullMarked;

/** A JUnit 5 extension and AssertJ assertions for tests on a simulated fabric. */
@NullMarked
module io.ibmad.junit {
    requires static org.jspecify;
    requires transitive io.ibmad.api;
    requires transitive io.ibmad.testkit;
    requires transitive org.assertj.core;
    requires transitive org.junit.jupiter.api;

    exports io.ibmad.junit;
}
