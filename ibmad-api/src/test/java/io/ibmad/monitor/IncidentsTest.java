package io.ibmad.monitor;

import static io.ibmad.monitor.Watch.id;
import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.Fabric;
import io.ibmad.link.LinkWidth;
import io.ibmad.pma.Counter;
import io.ibmad.testkit.CableFault;
import io.ibmad.testkit.Fault;
import io.ibmad.testkit.MadFault;
import io.ibmad.testkit.NodeFault;
import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.testkit.SimulatedNode;
import io.ibmad.testkit.SimulatedPort;
import io.ibmad.testkit.SubnetFault;
import io.ibmad.topology.Topology;
import io.ibmad.topology.plan.SavedTopology;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One cause gives one incident. */
class IncidentsTest {
    private final SimulatedFabric sim = SimulatedFabric.builder().fatTree(32, 8).build();
    private final SimulatedPort host = sim.adapters().getLast().port(1);
    private final SimulatedPort socket = host.peer().orElseThrow();
    private final SimulatedNode leaf = socket.node();
    private final List<Incident> heard = new CopyOnWriteArrayList<>();

    @AutoClose
    private final Fabric fabric = Fabric.open(sim.port());

    private Monitor monitor;

    private void start(UnaryOperator<MonitorBuilder> options) {
        monitor = options.apply(Monitor.builder(fabric)).start();
        var _ = monitor.subscribe(sample -> heard.addAll(sample.incidents()));
        sim.advance(Duration.ofSeconds(22));
    }

    private void start() {
        start(options -> options);
    }

    @AfterEach
    void stop() {
        monitor.close();
    }

    private List<Incident> afterAWhile() {
        sim.advance(Duration.ofMinutes(6));
        return heard;
    }

    private void strike(Fault fault, Duration time) {
        sim.set(fault);
        sim.advance(time);
        sim.clear(fault);
    }

    private Endpoint end(SimulatedPort port) {
        return new Endpoint(id(port), port.node().description());
    }

    private SimulatedPort uplink() {
        return leaf.ports().stream()
                .filter(port -> port.peer()
                        .filter(peer -> sim.switches().contains(peer.node()))
                        .isPresent())
                .findFirst()
                .orElseThrow();
    }

    @Test
    void aFlapIsToldOnceForBothEnds() {
        start();
        strike(CableFault.pulled(host), Duration.ofMillis(100));
        strike(CableFault.pulled(uplink()), Duration.ofMillis(100));

        assertThat(afterAWhile())
                .hasSize(2)
                .contains(new Incident.CableFlapped(end(socket), end(host), 1))
                .allMatch(Incident.CableFlapped.class::isInstance);
    }

    @Test
    void aPulledCableIsToldOnceAndItsReturnIsNoFlap() {
        start();
        strike(CableFault.pulled(host), Duration.ofMinutes(7));

        assertThat(afterAWhile()).containsExactly(new Incident.CableDown(end(socket), Optional.of(end(host))));
    }

    @Test
    void aHostsRebootIsAFlapOfItsCable() {
        start();
        host.node().reboot();

        assertThat(afterAWhile()).containsExactly(new Incident.CableFlapped(end(socket), end(host), 1));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aSwitchsRebootIsOneIncident(boolean spine) {
        SimulatedNode node = spine ? uplink().peer().orElseThrow().node() : leaf;
        start();
        node.reboot();

        assertThat(afterAWhile()).containsExactly(new Incident.SwitchRebooted(node.guid(), node.description()));
    }

    @Test
    void aSwitchWithoutPowerIsLostAndThenRebootedWithOnlyTheCableThatStaysDown() {
        start();
        sim.set(CableFault.pulled(host));
        strike(NodeFault.switchedOff(leaf), Duration.ofMinutes(3));

        assertThat(afterAWhile())
                .containsExactly(
                        new Incident.SwitchLost(leaf.guid(), leaf.description()),
                        new Incident.SwitchRebooted(leaf.guid(), leaf.description()),
                        new Incident.CableDown(end(socket), Optional.of(end(host))));
    }

    @Test
    void mostLeavesDyingAreOneIncidentEach() {
        SimulatedNode own = sim.localPort().peer().orElseThrow().node();
        List<SimulatedNode> dead = sim.adapters().stream()
                .map(node -> node.port(1).peer().orElseThrow().node())
                .distinct()
                .filter(node -> !node.equals(own))
                .toList();
        start();
        dead.forEach(node -> sim.set(NodeFault.switchedOff(node)));

        assertThat(afterAWhile())
                .hasSize(7)
                .hasSameElementsAs(dead.stream()
                        .map(node -> new Incident.SwitchLost(node.guid(), node.description()))
                        .toList());
    }

    @Test
    void clearedCountersBesideAFlapAreNoReboot() {
        leaf.ports().forEach(port -> port.setCounter(Counter.SYMBOL_ERRORS, 5));
        start();
        leaf.ports().forEach(port -> port.setCounter(Counter.SYMBOL_ERRORS, 0));
        strike(CableFault.pulled(host), Duration.ofMillis(100));

        assertThat(afterAWhile()).singleElement().isInstanceOf(Incident.CableFlapped.class);
    }

    @Test
    void theLossOfOurOwnLinkBlamesNoSwitch() {
        start();
        strike(CableFault.pulled(sim.localPort()), Duration.ofMinutes(7));

        assertThat(afterAWhile())
                .noneMatch(incident ->
                        incident instanceof Incident.SwitchLost || incident instanceof Incident.SwitchRebooted);
    }

    @Test
    void aDropToOneLaneIsToldOnce() {
        start();
        long full = monitor.latest().port(id(host)).orElseThrow().capacity().orElseThrow();
        sim.set(CableFault.degraded(host, LinkWidth.X1));

        assertThat(afterAWhile()).containsExactly(new Incident.LinkDegraded(end(socket), end(host), full / 4));
    }

    @Test
    void aMasterThatVanishesAndReturnsIsToldTwice() {
        start();
        Optional<Endpoint> master = sim.subnetManager().port().map(this::end);
        strike(SubnetFault.managerFailed(Duration.ofDays(1)), Duration.ofMinutes(2));

        assertThat(afterAWhile())
                .containsExactly(
                        new Incident.MasterChanged(master, Optional.empty()),
                        new Incident.MasterChanged(Optional.empty(), master));
    }

    @Test
    void anExpectedCableIsDownFromTheStartAndIsNeverForgotten() {
        Topology whole = fabric.discover();
        sim.set(CableFault.pulled(host));
        start(options -> options.expect(new SavedTopology(whole)).interval(Duration.ofMinutes(1)));
        sim.advance(Duration.ofHours(2));

        assertThat(heard).containsExactly(new Incident.CableDown(end(socket), Optional.of(end(host))));
        assertThat(monitor.latest().port(id(host)).orElseThrow().state()).isEqualTo(PortSample.State.DOWN);
    }

    @Test
    void aFailoverNamesBothManagers() {
        Optional<Endpoint> master = sim.subnetManager().port().map(this::end);
        sim.subnetManager().addStandby(host, 1);
        start();
        sim.set(SubnetFault.managerFailed(Duration.ofMillis(100)));

        assertThat(afterAWhile()).containsExactly(new Incident.MasterChanged(master, Optional.of(end(host))));
    }

    @Test
    void aPowerCutOfEverySwitchBlamesNoCable() {
        start();
        sim.switches().forEach(SimulatedNode::reboot);

        assertThat(afterAWhile())
                .contains(new Incident.SwitchRebooted(leaf.guid(), leaf.description()))
                .doesNotHaveDuplicates()
                .allMatch(Incident.SwitchRebooted.class::isInstance);
    }

    @Test
    void clearingEverySwitchBesideAFlapIsNoReboot() {
        List<SimulatedPort> ports =
                sim.switches().stream().flatMap(node -> node.ports().stream()).toList();
        ports.forEach(port -> port.setCounter(Counter.SYMBOL_ERRORS, 5));
        start();
        ports.forEach(port -> port.setCounter(Counter.SYMBOL_ERRORS, 0));
        strike(CableFault.pulled(host), Duration.ofMillis(100));

        assertThat(afterAWhile()).singleElement().isInstanceOf(Incident.CableFlapped.class);
    }

    @Test
    void ourOwnCableIsNotCalledDownOnceItIsBack() {
        start();
        strike(CableFault.pulled(sim.localPort()), Duration.ofMinutes(2));

        assertThat(afterAWhile()).singleElement().isInstanceOf(Incident.CableFlapped.class);
    }

    @Test
    void aSwitchThatStaysDeadStaysOneIncident() {
        start(options -> options.interval(Duration.ofMinutes(1)));
        strike(NodeFault.switchedOff(leaf), Duration.ofHours(2));

        assertThat(afterAWhile())
                .containsExactly(
                        new Incident.SwitchLost(leaf.guid(), leaf.description()),
                        new Incident.SwitchRebooted(leaf.guid(), leaf.description()));
    }

    @Test
    void aRackWithoutPowerIsOneSwitchLostAndRebooted() {
        List<NodeFault> cut = sim.adapters().stream()
                .filter(node -> node.port(1).peer().orElseThrow().node().equals(leaf))
                .map(NodeFault::switchedOff)
                .toList();
        start();
        cut.forEach(sim::set);
        strike(NodeFault.switchedOff(leaf), Duration.ofMinutes(2));
        cut.forEach(sim::clear);

        assertThat(afterAWhile())
                .containsExactly(
                        new Incident.SwitchLost(leaf.guid(), leaf.description()),
                        new Incident.SwitchRebooted(leaf.guid(), leaf.description()));
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.5, 0.7})
    void lostMadsAreNoIncident(double share) {
        start();
        strike(MadFault.lost().withProbability(share), Duration.ofMinutes(60));

        assertThat(afterAWhile()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aDeadSwitchIsStillFoundAmongLostMads(boolean linksStayUp) {
        start();
        sim.set(MadFault.lost().withProbability(0.5));
        sim.set(linksStayUp ? NodeFault.silent(leaf) : NodeFault.switchedOff(leaf));

        assertThat(afterAWhile()).containsExactly(new Incident.SwitchLost(leaf.guid(), leaf.description()));
    }

    @Test
    void aFullLinkDownedCounterIsToldOnceUntilItIsReset() {
        socket.setCounter(Counter.LINK_DOWNED, -1);
        host.setCounter(Counter.LINK_DOWNED, -1);
        start();
        strike(CableFault.pulled(host), Duration.ofMillis(100));
        assertThat(afterAWhile()).singleElement().asString().contains("LinkDownedCounter");

        socket.setCounter(Counter.LINK_DOWNED, 0);
        host.setCounter(Counter.LINK_DOWNED, 0);
        assertThat(afterAWhile()).hasSize(1);

        socket.setCounter(Counter.LINK_DOWNED, -1);
        assertThat(afterAWhile()).filteredOn(heard.getFirst()::equals).hasSize(2);
    }

    @Test
    void neighboursWithFullCountersDoNotOutvoteThoseThatSawAReboot() {
        leaf.ports().stream().limit(5).forEach(port -> port.peer().orElseThrow().setCounter(Counter.LINK_DOWNED, -1));
        start();
        heard.clear();
        leaf.reboot();

        assertThat(afterAWhile()).containsExactly(new Incident.SwitchRebooted(leaf.guid(), leaf.description()));
    }
}
