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
}
