package io.ibmad.cli.host;

import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.address.Gid;
import io.ibmad.address.Guid;
import io.ibmad.address.Lid;
import io.ibmad.cli.Run;
import io.ibmad.link.PhysicalState;
import io.ibmad.link.PortState;
import io.ibmad.smp.NodeType;
import io.ibmad.transport.Adapter;
import io.ibmad.transport.Host;
import io.ibmad.transport.LocalPort;
import io.ibmad.transport.LocalPort.LinkLayer;
import io.ibmad.transport.MadTransport;
import java.util.List;
import org.junit.jupiter.api.Test;

class HostCommandsTest {
    private static final Adapter IWARP = adapter("cxgb3_0", 4, List.of(port("cxgb3_0", 1, LinkLayer.IWARP, "")));
    private static final Adapter DUAL = adapter(
            "mlx4_0",
            1,
            List.of(
                    port("mlx4_0", 1, LinkLayer.INFINIBAND, "40 Gb/sec (4X FDR10)"),
                    port("mlx4_0", 2, LinkLayer.ETHERNET, "")));

    private record Listed(List<Adapter> adapters) implements Host {
        @Override
        public MadTransport open(String adapter, int port) {
            throw new AssertionError("listing needs no device");
        }
    }

    private final Host host = new Listed(List.of(IWARP, DUAL));

    @Test
    void ibstatShowsOnePortAsTheCToolDoes() {
        assertThat(Run.on(host, "ibstat", "mlx4_0", "1").out()).isEqualTo("""
                CA: 'mlx4_0'
                Port 1:
                State: Initializing
                Physical state: LinkUp
                Rate: 40 (FDR10)
                Base lid: 26
                LMC: 0
                SM lid: 0
                Capability mask: 0xa651e848
                Port GUID: 0x0000000000000001
                Link layer: InfiniBand
                """);
    }

    @Test
    void onlyIbstatusListsIwarp() {
        assertThat(Run.on(host, "ibstat", "-l").out()).isEqualTo("mlx4_0\n");
        assertThat(Run.on(host, "ibstatus").out()).contains("'cxgb3_0' port 1", "'mlx4_0' port 2", "\t 2: INIT\n");
        assertThat(Run.on(host, "ibstatus", "mlx4_0:2", "--json").out())
                .contains("\"port\":2,\"lid\":26,\"linkLayer\":\"ETHERNET\"")
                .doesNotContain("\"number\":1");
    }

    @Test
    void anUnreadableAdapterIsReportedAfterTheRestIsListed() {
        Guid none = new Guid(0);
        Adapter broken =
                new Adapter("mlx3_0", NodeType.of(0), "", "", "", none, none, List.of(), List.of("node_type is gone"));

        Run run = Run.on(new Listed(List.of(broken, DUAL)), "ibstat");

        assertThat(run.out()).contains("CA 'mlx4_0'", "\tNumber of ports: 2\n");
        assertThat(run).returns(3, Run::status).returns("ibmad: node_type is gone\n", Run::err);
    }

    @Test
    void anUnknownNameListsWhatExists() {
        assertThat(Run.on(host, "ibstat", "mlx5_0").err()).endsWith("This host has cxgb3_0, mlx4_0.\n");
        assertThat(Run.on(host, "ibstatus", "mlx4_0:3").err()).endsWith("has mlx4_0 port 1, mlx4_0 port 2.\n");
    }

    private static Adapter adapter(String name, int type, List<LocalPort> ports) {
        return new Adapter(
                name, NodeType.of(type), "MT4099", "2.42.5000", "1", new Guid(7), new Guid(8), ports, List.of());
    }

    private static LocalPort port(String adapter, int number, LinkLayer linkLayer, String rate) {
        return new LocalPort(
                adapter,
                number,
                linkLayer,
                PortState.INIT,
                PhysicalState.LINK_UP,
                rate,
                new Lid(26),
                0,
                Lid.NONE,
                0,
                new Gid(Gid.DEFAULT_PREFIX, number),
                0xa651e848);
    }
}
