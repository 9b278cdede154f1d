package io.ibmad;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.ibmad.address.DirectedRoute;
import io.ibmad.failure.FileFormatException;
import io.ibmad.failure.MadTimeoutException;
import io.ibmad.health.Health;
import io.ibmad.health.HealthReport;
import io.ibmad.mad.ClassPortInfo;
import io.ibmad.mad.Mad;
import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.Method;
import io.ibmad.mad.SmpHeader;
import io.ibmad.smp.NodeInfo;
import io.ibmad.testkit.MadFault;
import io.ibmad.testkit.NodeFault;
import io.ibmad.testkit.PlantedFault;
import io.ibmad.testkit.SentMad;
import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.testkit.SimulatedNode;
import io.ibmad.testkit.SimulatedPort;
import io.ibmad.topology.Topology;
import io.ibmad.vendor.GeneralInfo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class KeysTest {
    private static final long M_KEYS = 0x5ec2e7_0100_0000L;
    private static final long PM_KEYS = 0x5ec2e7_0400_0000L;
    private static final long VS_KEYS = 0xfe5ec2e7_0a00_0000L;
    private static final ManagementClass VENDOR = new ManagementClass(0x0a, 1, 0);

    private final SimulatedFabric sim = SimulatedFabric.fatTree(40);
    private final SimulatedNode far = sim.adapters().getLast();

    @TempDir
    private Path cache;

    /** Each node's keys end in its LID. */
    @BeforeEach
    void writeTheManagersCache() throws IOException {
        writeKeys("guid2mkey", M_KEYS, sim.nodes());
        writeKeys("guid2pmkey", PM_KEYS, sim.nodes());
        writeKeys("guid2vskey", VS_KEYS, sim.nodes());
        write(
                "guid2lid",
                sim.nodes(),
                node -> guid(node) + " 0x%04x 0x%<04x".formatted(node.lid().value()));
        List<SimulatedPort> cabled = sim.nodes().stream()
                .flatMap(node -> node.ports().stream())
                .filter(port -> port.peer().isPresent())
                .toList();
        write("neighbors", cabled, port -> end(port) + " " + end(port.peer().orElseThrow()));
    }

    @Test
    void aFabricWithAnMKeyForEachPortIsDiscoveredAndChanged() {
        sim.nodes()
                .forEach(node -> sim.set(
                        NodeFault.mKeyProtected(node, M_KEYS + node.lid().value(), 2)));
        SimulatedPort uplink = far.port(1).peer().orElseThrow();
        try (Fabric fabric = Fabric.builder().allowWrites().keyDirectory(cache).open(sim.port())) {
            Topology topology = fabric.discover();
            assertThat(topology.gaps()).isEmpty();
            assertThat(topology.nodes()).hasSameSizeAs(sim.nodes());

            DirectedRoute lastHop =
                    DirectedRoute.of(uplink.number()).startingAt(uplink.node().lid());
            assertThat(fabric.subnet().get(NodeInfo.TYPE, lastHop).nodeGuid()).isEqualTo(far.guid());
            fabric.subnet().reset(uplink.node().lid(), uplink.number());
        }
    }

    @Test
    void aFabricThatGuardsEveryClassIsReadWithTheKeysOfEachPort() {
        List<PlantedFault> guards = sim.nodes().stream()
                .flatMap(node -> Stream.of(
                        NodeFault.mKeyProtected(node, M_KEYS + node.lid().value(), 2),
                        NodeFault.pmKeyProtected(node, PM_KEYS + node.lid().value()),
                        NodeFault.vsKeyProtected(node, VS_KEYS + node.lid().value())))
                .map(sim::set)
                .toList();
        try (Fabric fabric = Fabric.builder().keyDirectory(cache).open(sim.port())) {
            assertThat(new Health(fabric).run().isHealthy()).isTrue();
        }
        assertThat(guards).allMatch(guard -> guard.strikes() == 0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"PM_Key", "VS_Key", "CC_Key"})
    void anAgentIgnoresAWrongKeyAndTheFailureNamesIt(String name) {
        ManagementClass guarded = switch (name) {
            case "PM_Key" -> ManagementClass.PERFORMANCE;
            case "VS_Key" -> VENDOR;
            default -> ManagementClass.CONGESTION_CONTROL;
        };
        sim.set(NodeFault.pmKeyProtected(far, 1));
        sim.set(NodeFault.vsKeyProtected(far, 2));
        sim.set(NodeFault.ccKeyProtected(far, 3));
        Mad request = Mad.request(guarded, Method.GET, ClassPortInfo.TYPE.id(), 0);
        try (Fabric right = Fabric.builder().pmKey(1).vsKey(2).ccKey(3).open(sim.port());
                Fabric wrong = Fabric.builder().pmKey(2).vsKey(3).ccKey(1).open(sim.port())) {
            assertThat(right.raw().call(far.lid(), request).header().status().code())
                    .isZero();
            assertThatExceptionOfType(MadTimeoutException.class)
                    .isThrownBy(() -> wrong.raw().call(far.lid(), request))
                    .withMessageContaining(name);
        }
    }

    @Test
    void withoutTheVsKeyAFabricIsNeverCalledHealthy() {
        sim.nodes().forEach(node -> sim.set(NodeFault.vsKeyProtected(node, VS_KEYS)));
        try (Fabric fabric = Fabric.open(sim.port())) {
            HealthReport report = new Health(fabric).run();
            assertThat(report.isComplete()).isFalse();
            assertThat(report.isHealthy()).isFalse();
        }
    }

    @Test
    void eachClassGetsItsOwnKeyOfThePortThatItAsks() {
        try (Fabric fabric = Fabric.builder().keyDirectory(cache).open(sim.port())) {
            assertThat(keysSentToFar(fabric))
                    .containsExactly(
                            M_KEYS + far.lid().value(),
                            PM_KEYS + far.lid().value(),
                            VS_KEYS + far.lid().value());
        }
    }

    @Test
    void aPortThatIsNotListedGetsTheKeyForAll() throws IOException {
        Files.delete(cache.resolve("guid2pmkey"));
        writeKeys("guid2vskey", VS_KEYS, sim.switches());
        // OpenSM lists every port with 0 when it sets no M_Keys.
        write("guid2mkey", sim.nodes(), node -> guid(node) + " 0x0000000000000000");
        try (Fabric fabric =
                Fabric.builder().mKey(1).pmKey(2).vsKey(3).keyDirectory(cache).open(sim.port())) {
            assertThat(keysSentToFar(fabric)).containsExactly(1L, 2L, 3L);
        }
    }

    @Test
    void aKeyThatAnAgentEchoesIsInNoResultAndNoCapture() throws IOException {
        sim.set(MadFault.rewritten(reply -> {
                    SmpHeader.M_KEY.set(reply, 0, VS_KEYS + far.lid().value());
                    return reply;
                })
                .in(VENDOR));
        Path capture = cache.resolve("run.pcap");
        try (Fabric fabric =
                Fabric.builder().keyDirectory(cache).capture(capture).open(sim.port())) {
            keysSentToFar(fabric);
            assertThat(HexFormat.of().formatHex(askVendor(fabric).bytes())).doesNotContain("5ec2e7");
        }
        assertThat(HexFormat.of().formatHex(Files.readAllBytes(capture))).doesNotContain("5ec2e7");
    }

    @Test
    void changedFilesAreReadAfterATimeoutAndBrokenOnesLoseNoKey() throws IOException {
        writeKeys("guid2mkey", M_KEYS, sim.switches());
        Files.setLastModifiedTime(cache.resolve("guid2mkey"), FileTime.fromMillis(1000));
        sim.set(NodeFault.mKeyProtected(far, M_KEYS + far.lid().value(), 2));
        try (Fabric fabric = Fabric.builder().keyDirectory(cache).open(sim.port())) {
            writeKeys("guid2mkey", M_KEYS, sim.nodes());
            assertThatExceptionOfType(MadTimeoutException.class)
                    .isThrownBy(() -> fabric.subnet().get(NodeInfo.TYPE, far.lid()))
                    .withMessageContaining("M_Key");
            assertThat(fabric.subnet().get(NodeInfo.TYPE, far.lid()).nodeGuid()).isEqualTo(far.guid());

            Files.delete(cache.resolve("guid2lid"));
            assertThatExceptionOfType(MadTimeoutException.class).isThrownBy(() -> fabric.perfCounters(999, 1));
            assertThat(fabric.subnet().get(NodeInfo.TYPE, far.lid()).nodeGuid()).isEqualTo(far.guid());
        }
    }

    @ParameterizedTest
    @CsvSource({
        "guid2mkey, 0x22 0x5ec2e7z",
        "guid2pmkey, 0x5ec2e7",
        "guid2vskey, 0x11 0x5ec2e7",
        "guid2vskey, 0x22 0x5ec2e7 0x1",
        "guid2lid, 0x22 0x5ec2e7 0x5ec2e7",
        "neighbors, 0x22:0x5ec2e7 0x33:1"
    })
    void aBadLineIsNamedAndNotQuoted(String file, String line) throws IOException {
        String first = file.endsWith("key") ? "0x11 0x1" : "# saved by hand";
        Files.writeString(cache.resolve(file), "\ufeff" + first + "\r\n\r\n" + line);
        assertThatExceptionOfType(FileFormatException.class)
                .isThrownBy(() -> Fabric.builder().keyDirectory(cache))
                .withMessageContainingAll(file, "line 3", "not of the form GUID")
                .withMessageNotContaining("5ec2e7")
                .withNoCause();
    }

    @ParameterizedTest
    @CsvSource({
        "guid2lid, lists no port",
        "neighbors, lists no port",
        "guid2mkey guid2pmkey guid2vskey, no directory with keys"
    })
    void aCopyThatLeftEmptyFilesIsRefused(String files, String problem) throws IOException {
        for (String file : files.split(" ", -1)) {
            Files.writeString(cache.resolve(file), "");
        }
        assertThatExceptionOfType(FileFormatException.class)
                .isThrownBy(() -> Fabric.builder().keyDirectory(cache))
                .withMessageContaining(problem);
    }

    @Test
    void aFileInPlaceOfTheDirectoryIsRefused() {
        assertThatExceptionOfType(FileFormatException.class)
                .isThrownBy(() -> Fabric.builder().keyDirectory(cache.resolve("guid2mkey")))
                .withMessageContaining("cache directory");
    }

    /** The keys of an SMP, a performance MAD and a vendor MAD. */
    private List<Long> keysSentToFar(Fabric fabric) {
        fabric.subnet().get(NodeInfo.TYPE, far.lid());
        fabric.perfCounters(far.lid(), 1);
        askVendor(fabric);
        return sim.log().mads().stream()
                .map(SentMad::bytes)
                .map(mad -> SmpHeader.M_KEY.get(mad, 0))
                .distinct()
                .toList();
    }

    private Mad askVendor(Fabric fabric) {
        return fabric.raw().call(far.lid(), Mad.request(VENDOR, Method.GET, GeneralInfo.TYPE.id(), 0));
    }

    private void writeKeys(String file, long base, List<SimulatedNode> nodes) throws IOException {
        write(
                file,
                nodes,
                node -> guid(node) + " 0x%016x".formatted(base + node.lid().value()));
    }

    private <T> void write(String file, List<T> entries, Function<T, String> line) throws IOException {
        Files.writeString(cache.resolve(file), entries.stream().map(line).collect(Collectors.joining("\n\n")));
    }

    private static String guid(SimulatedNode node) {
        return "0x%016x".formatted(node.port(node.isSwitch() ? 0 : 1).guid().value());
    }

    private static String end(SimulatedPort port) {
        return guid(port.node()) + ":" + port.number();
    }
}
