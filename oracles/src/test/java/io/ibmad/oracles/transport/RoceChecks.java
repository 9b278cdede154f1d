package io.ibmad.oracles.transport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ibmad.address.Lid;
import io.ibmad.failure.PortUnavailableException;
import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.Method;
import io.ibmad.oracles.support.Await;
import io.ibmad.oracles.support.Result;
import io.ibmad.transport.Host;
import io.ibmad.transport.MadAddress;
import io.ibmad.transport.MadTransport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What only an Ethernet port can show. {@link RealDriverTest} runs these in the emulated machine. */
final class RoceChecks {
    @BeforeEach
    void addPort() {
        Guest.cTool("ip link set dummy0 up");
        Guest.cTool("rdma link add rxe0 type rxe netdev dummy0");
        Await.until("the port is active", () -> Guest.cTool("ibstat rxe0").contains("State: Active"));
    }

    @AfterEach
    void removePort() {
        Guest.cTool("rdma link delete rxe0");
    }

    @Test
    void anEthernetPortIsListedAndPassedOver() {
        assertThat(Guest.ibmad("ibstat").output()).contains("rxe0").isEqualTo(Guest.cTool("ibstat"));
        assertThat(Guest.ibmad("smpquery -D nodedesc 0").output()).contains("node00000");

        Result named = Guest.ibmad("perfquery -C rxe0 1 1");
        assertThat(named.err())
                .contains("rxe0 port 1 is Ethernet", "or use soft0 port 1")
                .hasLineCount(1);
        assertThat(named.status()).isEqualTo(3);
    }

    @Test
    void aPortWithoutQueuePairZeroSaysSo() {
        byte[] smp = TransportContract.request(ManagementClass.SUBNET, Method.GET, 1);
        try (MadTransport port = Host.local().open("rxe0", 1)) {
            assertThatThrownBy(() -> port.send(smp, smp.length, MadAddress.subnetManagement(new Lid(1)), 1))
                    .isInstanceOf(PortUnavailableException.class)
                    .hasMessageContaining("no queue pair 0");
        }
    }
}
