package io.ibmad.monitor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.ibmad.Fabric;
import io.ibmad.address.Guid;
import io.ibmad.address.Lid;
import io.ibmad.link.LinkWidth;
import io.ibmad.link.PortState;
import io.ibmad.mad.ManagementClass;
import io.ibmad.pma.Counter;
import io.ibmad.pma.detail.PortXmitDiscardDetails;
import io.ibmad.smp.NodeDescription;
import io.ibmad.testkit.CableFault;
import io.ibmad.testkit.Flow;
import io.ibmad.testkit.MadFault;
import io.ibmad.testkit.NodeFault;
import io.ibmad.testkit.PhysicalFault;
import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.testkit.SimulatedNode;
import io.ibmad.testkit.SimulatedPort;
import io.ibmad.testkit.SubnetFault;
import io.ibmad.topology.Topology;
import io.ibmad.topology.plan.Plan;
import io.ibmad.topology.plan.SavedTopology;
import io.ibmad.vendor.GeneralInfo;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MetricsTest {
    private static final Duration MINUTE = Duration.ofMinutes(1);

    private final SimulatedFabric sim = tree();
    private final SimulatedPort host = sim.adapters().getLast().port(1);
    private final SimulatedPort socket = host.peer().orElseThrow();

    @AutoClose
    private final Fabric fabric = Fabric.open(sim.port());

    private final MonitorBuilder options = everything(fabric);

    private static SimulatedFabric tree() {
        return SimulatedFabric.builder().fatTree(16, 8).build();
    }

    private static MonitorBuilder everything(Fabric fabric) {
        return Monitor.builder(fabric)
                .metrics(EnumSet.allOf(Metrics.Group.class))
                .inspectEvery(Duration.ofSeconds(20));
    }

    private static String page(Metrics metrics) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        metrics.writePrometheus(out);
        return out.toString(UTF_8);
    }

    /** The page's values, by name and labels. */
    private static Map<String, Double> scrape(Monitor monitor) throws IOException {
        return page(monitor.metrics())
                .lines()
                .filter(line -> !line.startsWith("#"))
                .collect(Collectors.toMap(
                        line -> line.substring(0, line.lastIndexOf(' ')),
                        line -> Double.parseDouble(line.substring(line.lastIndexOf(' ')))));
    }

    private static String of(String name, SimulatedPort port) {
        return "ibmad_" + name + "{guid=\"" + port.node().guid() + "\",port=\"" + port.number() + "\"}";
    }

    private static String of(String name, SimulatedNode node) {
        return "ibmad_" + name + "{guid=\"" + node.guid() + "\"}";
    }

    @Test
    void thePageAndTheVisitorAgreeOnEveryValueAndSendNothing() throws IOException {
        sim.start(new Flow(host, sim.localPort(), 1_234_567));
        sim.adapters().get(5).port(1).setCounter(Counter.RCV_PACKETS, -2);
        try (Monitor monitor = options.start()) {
            sim.advance(MINUTE);
            long sent = sim.log().count();
            List<Double> visited = new ArrayList<>();
            monitor.metrics().forEach((_, _, value) -> visited.add(value));

            assertThat(scrape(monitor).values())
                    .containsExactlyInAnyOrderElementsOf(visited)
                    .contains(0x1p64)
                    .doesNotContain(Double.NaN);
            assertThat(sim.log().count()).isEqualTo(sent);
        }
    }

    @Test
    void aRebootUnderAnotherNameChangesOnlyTheInfoAndCountsItsFlap() throws IOException {
        try (Monitor monitor = options.start()) {
            sim.advance(MINUTE);
            Map<String, Double> before = scrape(monitor);
            host.node().setDescription("MT4129 ConnectX7 Mellanox Technologies");
            host.node().reboot();
            sim.advance(MINUTE.multipliedBy(2));
            Map<String, Double> after = scrape(monitor);

            assertThat(before).containsEntry(of("port_link_downed_total", socket), 0.0);
            assertThat(after).containsEntry(of("port_link_downed_total", socket), 1.0);
            assertThat(after.keySet().stream().filter(series -> !before.containsKey(series)))
                    .hasSize(2)
                    .allMatch(series -> series.startsWith("ibmad_port_info{") && series.contains("MT4129"));
        }
    }

    @Test
    void theInfoHasHostTierAndPeer() throws IOException {
        host.node().setDescription("gpu17 mlx5_3");
        try (Monitor monitor = options.start()) {
            assertThat(page(monitor.metrics()))
                    .contains(
                            "ibmad_port_info{guid=\"%s\",port=\"1\",node=\"gpu17 mlx5_3\",host=\"gpu17\",tier=\"0\",peer_guid=\"%s\",peer_port=\"%d\",peer_node=\"%s\"} 1\n"
                                    .formatted(
                                            host.node().guid(),
                                            socket.node().guid(),
                                            socket.number(),
                                            socket.node().description()));
        }
    }

    @Test
    void aStaleSampleHasNoPortsAndSaysSo() throws IOException {
        Monitor monitor = options.start();
        monitor.close();
        sim.advance(MINUTE);

        assertThat(page(monitor.metrics()))
                .contains("\nibmad_monitor_up 0\n", "simulated=\"true\"")
                .doesNotContain("guid", "NaN");
        assertThat(page(Metrics.STARTING).lines()).hasSize(3).endsWith("ibmad_monitor_up 0");
    }

    @Test
    void plantedFaultsShowInTheirMetrics() throws IOException {
        SimulatedPort uplink = socket.node().ports().getLast();
        SimulatedPort narrow = sim.adapters().get(5).port(1).peer().orElseThrow();
        try (Monitor monitor = options.rediscoverEvery(MINUTE).start()) {
            sim.advance(Duration.ofMinutes(10));
            Map<String, Double> before = scrape(monitor);
            sim.set(PhysicalFault.noise(host, 1e-4));
            sim.set(PhysicalFault.dirtyConnector(uplink));
            sim.set(PhysicalFault.hotModule(uplink, 85));
            sim.set(PhysicalFault.hotChip(socket.node(), 110));
            sim.set(CableFault.degraded(narrow, LinkWidth.X1));
            sim.advance(MINUTE.multipliedBy(2));
            Map<String, Double> after = scrape(monitor);

            assertThat(after.get(of("port_raw_bit_error_ratio", host))).isCloseTo(1e-4, within(1e-5));
            assertThat(before.get(of("port_bit_error_limit_ratio", host))).isLessThan(1);
            assertThat(after.get(of("port_bit_error_limit_ratio", host))).isGreaterThan(1);
            assertThat(after.get(of("port_fec_uncorrectable_blocks_total", uplink)))
                    .isPositive();
            assertThat(after.get(of("port_rcv_power_dbm", uplink)))
                    .isLessThan(before.get(of("port_rcv_power_dbm", uplink)) - 3);
            assertThat(before)
                    .containsEntry(of("port_module_alarm", uplink), 0.0)
                    .containsEntry(of("cable_degraded", narrow), 0.0);
            assertThat(after)
                    .containsEntry(of("port_module_temperature_celsius", uplink), 85.0)
                    .containsEntry(of("port_module_alarm", uplink), 1.0)
                    .containsEntry(of("node_temperature_celsius", socket.node()), 110.0)
                    .containsEntry(of("port_width_lanes", narrow), 1.0)
                    .containsEntry(of("cable_degraded", narrow), 1.0)
                    .containsEntry("ibmad_inspection_failed_ports", 0.0);
        }
    }

    @Test
    void physicsThatCannotBeReadAreAbsentAndCounted() throws IOException {
        try (Monitor monitor = options.start()) {
            sim.advance(MINUTE);
            assertThat(scrape(monitor)).containsKey(of("port_raw_bit_error_ratio", host));
            sim.set(MadFault.lost().at(host.node()).in(GeneralInfo.CLASS));
            sim.advance(MINUTE.multipliedBy(2));

            assertThat(scrape(monitor))
                    .doesNotContainKey(of("port_raw_bit_error_ratio", host))
                    .containsKey(of("port_xmit_bytes_total", host))
                    .containsEntry("ibmad_inspection_failed_ports", 1.0)
                    .containsEntry("ibmad_sweep_failed_ports", 0.0);
        }
    }

    @Test
    void detailsAreReadOnlyWhereTheirCounterHasCountedAndSurviveAReset() throws IOException {
        String series = of("port_detail_sw_hoq_lifetime_limit_discards_total", host);
        AtomicLong discards = new AtomicLong(7);
        sim.set(MadFault.rewritten(
                PortXmitDiscardDetails.TYPE,
                reply -> reply.set(PortXmitDiscardDetails.SW_HOQ_LIFETIME_LIMIT_DISCARDS, discards.get())));
        host.setCounter(Counter.XMIT_DISCARDS, 7);
        try (Monitor monitor = options.start()) {
            sim.advance(MINUTE);
            discards.set(2);
            sim.advance(MINUTE);

            assertThat(scrape(monitor)).containsEntry(series, 9.0);
            assertThat(scrape(monitor).keySet())
                    .filteredOn(name -> name.contains("_detail_"))
                    .hasSize(4);
        }
    }

    @Test
    void onlyChosenGroupsAreReadAndServed() throws IOException {
        try (Monitor monitor = options.metrics(Set.of(Metrics.Group.ERRORS)).start()) {
            sim.advance(MINUTE);

            assertThat(page(monitor.metrics()))
                    .contains("symbol_errors_total", "port_info")
                    .doesNotContain("bytes", "port_up", "celsius");
            assertThat(sim.log().mads()).noneMatch(mad -> mad.managementClass().equals(GeneralInfo.CLASS));
        }
    }

    private void expectThePresentCables(boolean byPlan) {
        Topology present = fabric.discover();
        options.expect(byPlan ? Plan.of(present) : new SavedTopology(present));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void eachMissingCableIsTheSameOneSeriesAfterARestart(boolean byPlan) throws IOException {
        expectThePresentCables(byPlan);
        List<String> down;
        try (Monitor first = options.start()) {
            sim.set(CableFault.pulled(host));
            sim.set(CableFault.pulled(socket.node().ports().getLast()));
            sim.advance(MINUTE);
            down = cablesDown(first);
        }
        try (Monitor second = options.start()) {
            assertThat(cablesDown(second))
                    .hasSize(2)
                    .contains(of("cable_up", socket))
                    .hasSameElementsAs(down);
            assertThat(scrape(second)).containsEntry("ibmad_cabling_deviations", 2.0);
        }
    }

    @Test
    void twoHostsInEachOthersSocketsAreMiscabled() throws IOException {
        SimulatedPort other = sim.adapters().get(5).port(1);
        expectThePresentCables(true);
        String name = host.node().description();
        host.node().setDescription(other.node().description());
        other.node().setDescription(name);
        try (Monitor monitor = options.start()) {
            assertThat(scrape(monitor))
                    .containsEntry(of("port_miscabled", socket), 1.0)
                    .containsEntry(of("port_miscabled", other.peer().orElseThrow()), 1.0)
                    .containsEntry(of("port_miscabled", sim.localPort().peer().orElseThrow()), 0.0);
        }
    }

    private static List<String> cablesDown(Monitor monitor) throws IOException {
        return scrape(monitor).entrySet().stream()
                .filter(series -> series.getKey().startsWith("ibmad_cable_up") && series.getValue() == 0)
                .map(Map.Entry::getKey)
                .toList();
    }

    @Test
    void anExpectedSwitchIsLostFromTheStartAndAReplacedAdapterIsNoMissingCable() throws IOException {
        SimulatedPort replaced = sim.adapters().get(5).port(1);
        expectThePresentCables(false);
        sim.set(NodeFault.switchedOff(socket.node()));
        sim.set(NodeFault.wrongGuid(replaced.node(), new Guid(0x7700)));
        try (Monitor monitor = options.start()) {
            assertThat(scrape(monitor))
                    .containsEntry(of("switch_up", socket.node()), 0.0)
                    .containsEntry(of("switch_up", replaced.peer().orElseThrow().node()), 1.0)
                    .containsEntry(of("cable_up", replaced.peer().orElseThrow()), 1.0);
            assertThat(cablesDown(monitor)).as("the uplinks of the lost switch").hasSize(4);
        }
    }

    @Test
    void aReloadOfTheDriverIsOutlastedAndNoTotalFalls() throws IOException {
        NodeFault removed = NodeFault.adapterRemoved(sim.localPort().node());
        host.setCounter(Counter.SYMBOL_ERRORS, 40);
        try (Monitor monitor = options.reopenWith(() -> Fabric.open(sim.port())).start()) {
            host.setCounter(Counter.SYMBOL_ERRORS, 2);
            sim.advance(MINUTE);
            sim.set(removed);
            sim.advance(MINUTE);
            assertThat(page(monitor.metrics()))
                    .contains("\nibmad_monitor_up 0\n")
                    .doesNotContain("symbol_errors", "port_up");
            host.addToCounter(Counter.SYMBOL_ERRORS, 5);
            sim.clear(removed);
            sim.advance(MINUTE);

            assertThat(scrape(monitor))
                    .containsEntry(of("port_symbol_errors_total", host), 47.0)
                    .containsKey(of("port_raw_bit_error_ratio", host))
                    .containsEntry("ibmad_monitor_up", 1.0)
                    .containsEntry("ibmad_traps_subscribed", 1.0);
        }
        long sent = sim.log().count();
        sim.advance(MINUTE);
        assertThat(sim.log().count()).isEqualTo(sent);
    }

    @Test
    void aSweepThatHasNoLidToAskIsAFailure() {
        sim.set(SubnetFault.wrongLid(host, Lid.NONE));
        sim.set(SubnetFault.wrongLid(socket, Lid.NONE));
        try (Monitor monitor =
                options.only(port -> port.id().equals(Watch.id(host))).start()) {
            assertThat(monitor.latest().sweep().failedSweeps()).isEqualTo(1);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void withoutSmpsByLidOrWithoutAnyItServesTheSame(boolean allBlocked) throws IOException {
        SimulatedFabric faulty = tree();
        faulty.set(MadFault.lost().in(ManagementClass.SUBNET));
        if (allBlocked) {
            faulty.set(MadFault.lost().in(ManagementClass.SUBNET_DIRECTED));
        }
        Map<String, Double> usual = servedBy(sim);

        assertThat(usual)
                .containsEntry(of("port_symbol_errors_total", host), 9.0)
                .containsEntry("ibmad_subnet_masters", 1.0)
                .containsValue(0.0);
        assertThat(servedBy(faulty)).containsExactlyInAnyOrderEntriesOf(usual);
    }

    /** What is served after some errors and a pulled cable. Of values that depend on timing, only that they are there. */
    private static Map<String, Double> servedBy(SimulatedFabric sim) throws IOException {
        try (Fabric fabric = Fabric.open(sim.port());
                Monitor monitor = everything(fabric).start()) {
            sim.advance(MINUTE);
            sim.adapters().getLast().port(1).addToCounter(Counter.SYMBOL_ERRORS, 9);
            sim.set(CableFault.pulled(sim.adapters().get(5).port(1)));
            sim.advance(MINUTE.multipliedBy(3));
            Map<String, Double> served = new HashMap<>(scrape(monitor));
            served.replaceAll((series, value) -> series.matches("ibmad_(sweeps|.*_seconds|.*bit_error).*") ? 1 : value);
            return served;
        }
    }

    @Test
    void whatStaysDeadKeepsItsSeriesWithoutAnExpectation() throws IOException {
        SimulatedNode spine =
                socket.node().ports().getLast().peer().orElseThrow().node();
        options.metrics(Set.of(Metrics.Group.LINKS))
                .interval(MINUTE)
                .only(port -> port.isHost() || port.node().guid().equals(spine.guid()));
        try (Monitor monitor = options.start()) {
            sim.set(NodeFault.switchedOff(spine));
            sim.set(CableFault.pulled(host));
            sim.advance(Duration.ofHours(2));

            assertThat(scrape(monitor))
                    .containsEntry(of("switch_up", spine), 0.0)
                    .containsEntry(of("cable_up", host), 0.0);
        }
    }

    @Test
    void aMonitorWithNoPortToReadIsNotUp() throws IOException {
        try (Monitor monitor = options.only(_ -> false).start()) {
            assertThat(scrape(monitor)).containsEntry("ibmad_monitor_up", 0.0);
            assertThat(monitor.latest().sweep().failure().orElseThrow()).hasMessageContaining("no port");
        }
    }

    @Test
    void aLinkThatNoManagerHasActivatedIsUpButNotActive() throws IOException {
        SimulatedPort uplink = socket.node().ports().getLast();
        try (Monitor monitor = options.rediscoverEvery(MINUTE).start()) {
            sim.set(CableFault.stuck(uplink, PortState.INIT));
            sim.advance(MINUTE.multipliedBy(2));

            assertThat(scrape(monitor))
                    .containsEntry(of("cable_up", uplink), 1.0)
                    .containsEntry(of("cable_active", socket), 1.0)
                    .containsEntry(of("cable_active", uplink), 0.0);
        }
    }

    @Test
    void aDescriptionThatGoesUnansweredChangesNoSeries() throws IOException {
        try (Monitor monitor = options.rediscoverEvery(MINUTE).start()) {
            List<String> infos = scrape(monitor).keySet().stream()
                    .filter(series -> series.startsWith("ibmad_port_info"))
                    .toList();
            sim.set(MadFault.lost().at(host.node()).about(NodeDescription.TYPE));
            sim.advance(MINUTE.multipliedBy(2));

            assertThat(monitor.latest()
                            .topology()
                            .node(host.node().guid())
                            .orElseThrow()
                            .name())
                    .isEmpty();
            assertThat(scrape(monitor).keySet()).containsAll(infos);
        }
    }
}
