package io.ibmad.oracles.transport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ibmad.address.Gid;
import io.ibmad.address.Lid;
import io.ibmad.failure.PortUnavailableException;
import io.ibmad.mad.MadHeader;
import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.Method;
import io.ibmad.oracles.support.Command;
import io.ibmad.transport.Host;
import io.ibmad.transport.MadAddress;
import io.ibmad.transport.MadTransport;
import java.io.File;
import org.junit.jupiter.api.Test;

/** What {@link RealDriverTest} runs in the emulated machine, whose one port is Soft-RoCE and loops back by GID. */
final class RealDriverChecks extends TransportContract {
    private static final String ADAPTER = System.getenv("RIK_DEVICE");

    @Override
    MadTransport open() {
        return Host.local().open(ADAPTER, 1);
    }

    @Override
    MadAddress self() {
        return MadAddress.generalServices(new Lid(1), 0, MadAddress.DEFAULT_P_KEY)
                .with(MadAddress.GlobalRoute.to(Gid.parse(System.getenv("RIK_GID"))));
    }

    @Override
    void removeDevice() {
        Command.tool("rdma", "link", "delete", ADAPTER).run().output();
    }

    @Test
    void aPortWithoutQueuePairZeroSaysSo() {
        byte[] smp = request(ManagementClass.SUBNET, Method.GET, 1);
        assertThatThrownBy(() -> client.send(smp, MadHeader.MAD_SIZE, MadAddress.subnetManagement(new Lid(1)), 1))
                .isInstanceOf(PortUnavailableException.class)
                .hasMessageContaining("no queue pair 0");
    }

    @Test
    void openingAndClosingLeaksNoDescriptor() {
        int before = new File("/proc/self/fd").list().length;
        for (int cycle = 0; cycle < 100; cycle++) {
            client.close();
            client = open();
            ask(cycle, 1000);
        }
        assertThat(new File("/proc/self/fd").list()).hasSize(before);
    }
}
