package io.ibmad.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.testkit.SimulatedFabric;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClassicOptionsTest {
    private final SimulatedFabric sim = SimulatedFabric.fatTree(4);

    private Run run(String line) {
        return Run.on(sim.host(), line.split(" ", -1));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "perfquery 2 1",
                "smpquery ni 2",
                "saquery -c",
                "ibaddr",
                "ibportstate 2 1",
                "vendstat -N 2 1",
                "ibstat"
            })
    void theDebuggingOptionsOfTheCToolsChangeNothing(String line) {
        Run plain = run(line);
        assertThat(plain.status()).isZero();
        assertThat(run(line + " -ddd -v -e --verbose")).isEqualTo(plain);
    }

    @Test
    void everyCommandTellsTheVersion() {
        assertThat(Commands.all().keySet())
                .filteredOn(name -> !name.equals("completion"))
                .allSatisfy(name -> assertThat(run(name + " -V").out()).startsWith("ibmad "));
    }
}
