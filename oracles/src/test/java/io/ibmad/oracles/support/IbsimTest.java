package io.ibmad.oracles.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

class IbsimTest {
    @Test
    void consoleCommandsTakeEffectBeforeTheNextCommandRuns() {
        Path directory;
        try (Ibsim ibsim = Ibsim.ofText("""
                Hca 1 "host"
                [1] "leaf"[1]

                Switch 4 "leaf"
                [1] "host"[1]
                """, Map.of())) {
            directory = ibsim.directory();
            ibsim.console("PerformanceSet \"host\"[1] PortCounters.SymbolErrorCounter=77");
            ibsim.resweep();
            assertThat(ibsim.tool("perfquery").output()).containsPattern("SymbolErrorCounter:\\.+77");
        }
        assertThat(directory).doesNotExist();
    }

    @Test
    void withoutASubnetManagerPortsStayInInit() {
        try (Ibsim ibsim = Ibsim.fatTree(4, 4, Ibsim.NO_SUBNET_MANAGER)) {
            assertThat(ibsim.tool("ibstat").output()).contains("State: Initializing");
        }
    }
}
