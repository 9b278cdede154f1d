package io.ibmad.oracles.phy;

import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.oracles.support.Ibsim;
import io.ibmad.oracles.support.Repository;
import io.ibmad.oracles.support.Result;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PhyOnIbsimTest {
    @Test
    void silenceIsUnreadAndOpenSmLivesOn() {
        try (Ibsim ibsim = Ibsim.start(Repository.fabric("4-hosts.topo"), Map.of())) {
            Result result = ibsim.ibmad("phy");
            assertThat(result.status()).as("%s", result).isEqualTo(3);
            assertThat(result.out()).contains("NOT READ");
            assertThat(ibsim.ibmad("sminfo").output()).contains("SMINFO_MASTER");
        }
    }

    @Test
    void openSmLivesOnIfItsNodeIsTheOnlyOneToAsk() {
        String topology = """
                vendid=0x2c9
                Hca 1 "manager"
                [1] "switch"[1]

                vendid=0x66a
                Switch 8 "switch"
                [1] "manager"[1]
                """;
        try (Ibsim ibsim = Ibsim.ofText(topology, Map.of())) {
            Result result = ibsim.ibmad("health", "--only", "firmware");
            assertThat(ibsim.tool("sminfo").output()).contains("SMINFO_MASTER");
            assertThat(result.out()).contains("would crash its subnet manager");
            assertThat(result.status()).isEqualTo(3);
        }
    }
}
