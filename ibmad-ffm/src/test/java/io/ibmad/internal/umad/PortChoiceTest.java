package io.ibmad.internal.umad;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.tuple;

import io.ibmad.failure.PortUnavailableException;
import io.ibmad.failure.PortUnavailableException.Reason;
import io.ibmad.internal.linux.Errno;
import io.ibmad.transport.Adapter;
import io.ibmad.transport.Host;
import io.ibmad.transport.MadTransport;
import io.ibmad.transport.PortChoice;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PortChoiceTest {
    private final FakeLinux linux = new FakeLinux();
    private final Host host = linux.host();

    @Test
    void passesOverIwarpRoceAndBrokenAdaptersThatSortFirst() {
        linux.port("cxgb3_0", 1).withAdapter("node_type", "4: RNIC");
        linux.port("mlx4_0", 1).with("link_layer", "Ethernet");
        linux.port("mlx4_1", 1).with("state", null);
        linux.port("mlx4_2", 1).with("gids/0", "fe80:0000:0000:0000:0000:0000:0000:0000");
        linux.port("mthca0", 1);
        assertOpens(PortChoice.open(host), "mthca0 port 1");
    }

    @Test
    void prefersActiveToMerelyUpAndThenCountsNames() {
        linux.port("mlx5_1", 1).with("state", "2: INIT");
        linux.port("mlx5_10", 1);
        linux.port("mlx5_2", 1);
        assertOpens(PortChoice.open(host), "mlx5_2 port 1");
        assertOpens(PortChoice.open(host, "mlx5_1"), "mlx5_1 port 1");
    }

    @Test
    void aNumberAloneLooksOnEveryAdapterAndASwitchHasPortZero() {
        linux.port("mlx4_0", 1);
        linux.port("switchx0", 0).withAdapter("node_type", "2: switch");
        assertOpens(PortChoice.open(host, 0), "switchx0 port 0");
    }

    @Test
    void aDownPortOpensOnlyWhenNoOtherCanBeMeant() {
        IbstatFile.load("one-down-port.ibstat", linux);
        assertRefused(
                () -> PortChoice.open(host), Reason.PORT_DOWN, "mlx5_0 port 1 is down (Polling). Check the cable");
        assertRefused(() -> PortChoice.open(host, 1), Reason.PORT_DOWN, "down");
        assertOpens(PortChoice.open(host, "mlx5_0"), "mlx5_0 port 1");

        linux.port("mlx5_0", 2).with("state", "1: DOWN");
        assertRefused(() -> PortChoice.open(host, "mlx5_0"), Reason.PORT_DOWN, "down");
        assertOpens(PortChoice.open(host, "mlx5_0", 1), "mlx5_0 port 1");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aPortThatManagesNvlinkNeverStandsInForTheClustersPort(boolean asRoot) {
        IbstatFile.load("nvlink-host.ibstat", linux);
        linux.files.keySet().removeIf(path -> !asRoot && path.endsWith("/vpd"));
        assertOpens(PortChoice.open(host), "mlx5_4 port 1");
        assertOpens(PortChoice.open(host, "mlx5_0"), "mlx5_0 port 1");

        String state = "/sys/class/infiniband/mlx5_4/ports/1/state";
        linux.files.put(state, "2: INIT");
        assertOpens(PortChoice.open(host), "mlx5_4 port 1");
        linux.files.put(state, "1: DOWN");
        assertRefused(() -> PortChoice.open(host), Reason.PORT_DOWN, "manages NVLink; mlx5_4 port 1 is down");
    }

    @ParameterizedTest
    @CsvSource({"mlx5_0/device/vpd, PN=MCX755106AS", "mlx5_2/device/physfn/uevent, DRIVER=mlx5_core"})
    void aCardOfTheSameShapeIsOrdinaryIfItsDataOrItsVirtualFunctionsSaySo(String file, String value) {
        IbstatFile.load("nvlink-host.ibstat", linux);
        linux.files.replaceAll((path, text) -> path.endsWith("/vpd") ? value : text);
        linux.files.keySet().removeIf(path -> path.endsWith("/vpd") && !file.endsWith("/vpd"));
        linux.files.put("/sys/class/infiniband/" + file, value);
        assertOpens(PortChoice.open(host), "mlx5_0 port 1");
    }

    @Test
    void prefersAPortThatCanSendSmps() {
        IbstatFile.load("sm-disabled-first.ibstat", linux);
        assertOpens(PortChoice.open(host), "mlx5_1 port 1");

        linux.port("smi0", 1)
                .with("gids/0", "fe80:0000:0000:0000:0002:c903:0000:0100")
                .with("cap_mask", "0");
        assertOpens(PortChoice.open(host), "mlx5_0 port 1 plane 1");
    }

    @Test
    void aDeviceWithNeitherGidNorConnectionsIsNoAdapter() {
        IbstatFile.load("no-gid-device.ibstat", linux);
        assertThat(host.adapters())
                .extracting(Adapter::name, Adapter::problems)
                .containsExactly(tuple("mlx5_0", List.of()));

        linux.files.put("/sys/class/infiniband/mlx5_1/ports/1/cap_mask", "0xa751e848");
        assertThat(host.adapters().getLast().problems())
                .singleElement()
                .asString()
                .contains("gids/0");
    }

    @Test
    void skipsDevicesThatAContainerLacksAndSaysWhyIfAllFail() {
        linux.port("mlx5_0", 1).openError = Errno.ENOENT;
        FakeLinux.Port second = linux.port("mlx5_1", 1);
        assertOpens(PortChoice.open(host), "mlx5_1 port 1");

        second.openError = Errno.EACCES;
        assertRefused(
                () -> PortChoice.open(host),
                Reason.NO_UMAD_DEVICE,
                "mlx5_0 port 1: /dev/infiniband/umad0 does not exist; mlx5_1 port 1: permission");
        assertRefused(() -> PortChoice.open(host, "mlx5_1"), Reason.PERMISSION_DENIED, "udev rule");
    }

    @Test
    void noAdapter() {
        assertRefused(() -> PortChoice.open(host, "mlx5_0"), Reason.NO_ADAPTER, "this host has no RDMA adapter");
    }

    @Test
    void anUnknownNameOrNumberListsWhatExists() {
        linux.port("mlx5_0", 1);
        String listing = "This host has mlx5_0 port 1";
        assertRefused(() -> PortChoice.open(host, "mlx4_0"), Reason.UNKNOWN_PORT, "no such adapter. " + listing);
        assertRefused(() -> PortChoice.open(host, "mlx5_0", 2), Reason.UNKNOWN_PORT, "no such port. " + listing);
        assertRefused(() -> host.open("../mlx5_0", 1), Reason.UNKNOWN_PORT, "no such adapter");
    }

    @Test
    void anEthernetPortIsNamedAsSuchWithThePortsThatWouldWork() {
        linux.port("mlx5_0", 1).with("link_layer", "Ethernet");
        assertRefused(() -> PortChoice.open(host), Reason.NOT_INFINIBAND, "the only port, mlx5_0 port 1, is Ethernet");

        linux.port("mlx5_1", 1);
        assertRefused(() -> PortChoice.open(host, "mlx5_0", 1), Reason.NOT_INFINIBAND, "or use mlx5_1 port 1");
    }

    @Test
    void theMissingModuleIsNamed() {
        linux.port("mlx5_0", 1);
        linux.files.keySet().removeIf(path -> path.contains("infiniband_mad"));
        assertRefused(() -> PortChoice.open(host), Reason.NO_UMAD_DEVICE, "modprobe ib_umad");
    }

    private void assertOpens(MadTransport transport, String name) {
        try (transport) {
            assertThat(transport.localPort().name()).isEqualTo(name);
        }
        transport.close();
        assertThat(linux.descriptors).isEmpty();
    }

    private void assertRefused(ThrowingCallable opening, Reason reason, String text) {
        assertThatExceptionOfType(PortUnavailableException.class)
                .isThrownBy(opening)
                .withMessageContaining(text)
                .returns(reason, PortUnavailableException::reason);
        assertThat(linux.descriptors).isEmpty();
    }
}
