package io.ibmad.internal.umad;

import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.address.Gid;
import io.ibmad.address.Guid;
import io.ibmad.address.Lid;
import io.ibmad.address.PKey;
import io.ibmad.link.PhysicalState;
import io.ibmad.link.PortState;
import io.ibmad.smp.NodeType;
import io.ibmad.transport.Adapter;
import io.ibmad.transport.LocalPort;
import io.ibmad.transport.LocalPort.LinkLayer;
import java.util.List;
import org.junit.jupiter.api.Test;

class SysfsTest {
    private final FakeLinux linux = new FakeLinux();

    @Test
    void readsEveryValueOfAnAdapter() {
        linux.port("mlx5_0", 1).withAdapter("hca_type", "MT4123").withAdapter("fw_ver", "20.31.1014");

        LocalPort port = new LocalPort(
                "mlx5_0",
                1,
                LinkLayer.INFINIBAND,
                PortState.ACTIVE,
                PhysicalState.LINK_UP,
                "200 Gb/sec (4X HDR)",
                new Lid(26),
                2,
                new Lid(1),
                3,
                Gid.parse("fec0:0:0:7:b859:9f03:d4:1"),
                0xa651e848);
        Guid node = new Guid(0xb8599f0300d41a2eL);
        Guid system = new Guid(0xb8599f0300d41a2fL);
        assertThat(linux.host().adapters())
                .containsExactly(new Adapter(
                        "mlx5_0",
                        NodeType.CHANNEL_ADAPTER,
                        "MT4123",
                        "20.31.1014",
                        "",
                        node,
                        system,
                        List.of(port),
                        List.of()));
        assertThat(linux.descriptors).isEmpty();
    }

    @Test
    void readsAPKeyTableInTheOrderOfItsIndexes() {
        linux.port("mlx5_0", 1).with("pkeys/1", "0x0000").with("pkeys/2", "0x8005");
        assertThat(linux.host().pKeys("mlx5_0", 1)).extracting(PKey::value).containsExactly(0xffff, 0, 0x8005);
    }

    @Test
    void aHostWithoutTheClassDirectoryHasNoAdapters() {
        assertThat(linux.host().adapters()).isEmpty();
    }

    @Test
    void aBrokenPortIsReportedAndHidesNothing() {
        linux.port("mlx5_0", 1).with("lid", "N/A (no PMA)");
        linux.port("mlx5_0", 2).with("rate", null);
        linux.port("mlx5_1", 1).withAdapter("node_guid", null).with("phys_state", "99: <unknown>");

        List<Adapter> adapters = linux.host().adapters();

        assertThat(adapters.get(0).ports()).extracting(LocalPort::number).containsExactly(2);
        assertThat(adapters.get(0).problems())
                .containsExactly("/sys/class/infiniband/mlx5_0/ports/1/lid reads 'N/A (no PMA)'");
        assertThat(adapters.get(1).problems()).hasSize(2);
    }

    @Test
    void tellsLinkLayersApart() {
        linux.port("a_old", 1).with("link_layer", null);
        linux.port("b_roce", 1).with("link_layer", "Ethernet");
        linux.port("c_iwarp", 1).with("link_layer", "Ethernet").withAdapter("node_type", "4: RNIC");
        linux.port("d_opa", 1).withAdapter("device/uevent", "DRIVER=hfi1\nPCI_CLASS=20800");

        assertThat(linux.host().adapters())
                .extracting(adapter -> adapter.ports().getFirst().linkLayer())
                .containsExactly(LinkLayer.INFINIBAND, LinkLayer.ETHERNET, LinkLayer.IWARP, LinkLayer.OMNI_PATH);
    }
}
