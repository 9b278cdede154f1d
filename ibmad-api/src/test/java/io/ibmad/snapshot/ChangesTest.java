package io.ibmad.snapshot;

import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.Fabric;
import io.ibmad.link.LinkSpeed;
import io.ibmad.link.LinkWidth;
import io.ibmad.mad.ManagementClass;
import io.ibmad.monitor.CounterDelta;
import io.ibmad.pma.Counter;
import io.ibmad.testkit.CableFault;
import io.ibmad.testkit.Fault;
import io.ibmad.testkit.MadFault;
import io.ibmad.testkit.PhysicalFault;
import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.testkit.SimulatedNode;
import io.ibmad.testkit.SimulatedPort;
import io.ibmad.testkit.SubnetFault;
import io.ibmad.topology.diff.Difference;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ChangesTest {
    private final SimulatedFabric sim = SimulatedFabric.builder().fatTree(8, 4).build();
    private final SimulatedPort port = sim.adapters().get(5).port(1);
    private final SimulatedPort other = sim.adapters().get(2).port(1);

    @AutoClose
    Fabric live = Fabric.open(sim.port());

    private Changes across(Runnable events) {
        sim.advance(Duration.ofHours(1));
        try (Fabric then = Fabric.open(Snapshot.take(live).port())) {
            events.run();
            sim.advance(Duration.ofHours(1));
            return Changes.between(then, live);
        }
    }

    private static <C extends Change> List<C> all(Class<C> kind, Changes changes) {
        return changes.list().stream().filter(kind::isInstance).map(kind::cast).toList();
    }

    @Test
    void timeAndOldErrorsAreNoChange() {
        port.setCounter(Counter.SYMBOL_ERRORS, 5000);
        Changes changes = across(() -> {});
        assertThat(changes.list()).isEmpty();
        assertThat(changes.missed()).isEmpty();
        assertThat(changes.notApplicable()).isEmpty();
    }

    @Test
    void linksThatGotWorseOrBetter() {
        Fault old = CableFault.degraded(other, LinkWidth.X1);
        sim.set(old);
        Changes changes = across(() -> {
            sim.clear(old);
            sim.set(CableFault.degraded(port, LinkSpeed.EDR));
        });
        assertThat(all(Change.Cabling.class, changes))
                .singleElement()
                .extracting(Change.Cabling::difference)
                .isInstanceOf(Difference.LinkSlower.class);
        assertThat(all(Change.LinkImproved.class, changes))
                .singleElement()
                .asString()
                .endsWith("from 1x HDR to 4x HDR");
    }

    @Test
    void countersFollowThePortAndNotItsLid() {
        port.setCounter(Counter.SYMBOL_ERRORS, 5000);
        Changes changes = across(() -> sim.set(SubnetFault.lidsSwapped(port, other)));
        assertThat(all(Change.LidChanged.class, changes))
                .extracting(
                        change -> change.earlier().first() + ">" + change.port().lid())
                .containsExactly("3>6", "6>3");
        assertThat(all(Change.ErrorsGrew.class, changes)).isEmpty();
        assertThat(all(Change.CountersReset.class, changes)).isEmpty();
    }

    @Test
    void firmwareMasterAndRoutes() {
        SimulatedNode leaf = sim.switches().get(1);
        assertThat(across(() -> sim.set(SubnetFault.misrouted(
                                leaf, sim.adapters().getLast().lid(), 2)))
                        .list())
                .extracting(Change::toString)
                .containsExactly("Routes changed: 1 of 84, at 1 switch");
        assertThat(across(() -> port.node().setProfile(port.node().profile().withFirmware("20.40.1000")))
                        .list())
                .singleElement()
                .asString()
                .startsWith("Firmware changed: \"node00005")
                .endsWith("from 20.39.1002 to 20.40.1000");
        assertThat(all(
                        Change.MasterChanged.class,
                        across(() -> sim.subnetManager().failOverTo(other))))
                .singleElement()
                .asString()
                .containsPattern("from \"node00000.* to \"node00002");
    }

    @Test
    void growthIsToldApartFromAReset() {
        port.setCounter(Counter.SYMBOL_ERRORS, 100);
        other.setCounter(Counter.RCV_ERRORS, 100);
        Changes changes = across(() -> {
            port.addToCounter(Counter.SYMBOL_ERRORS, 5);
            other.resetCounters();
            other.addToCounter(Counter.RCV_ERRORS, 7);
        });
        assertThat(all(Change.ErrorsGrew.class, changes))
                .extracting(Change.ErrorsGrew::growth)
                .containsExactly(
                        Map.of(Counter.RCV_ERRORS, new CounterDelta.Reset(7)),
                        Map.of(Counter.SYMBOL_ERRORS, new CounterDelta.Exact(5)));
        assertThat(all(Change.CountersReset.class, changes))
                .singleElement()
                .asString()
                .endsWith("\"node00002 mlx5_0\" (0x0002c90300000300) port 1");
    }

    @Test
    void aCounterThatWasAlreadySaturatedIsNotUnchanged() {
        port.setNarrowCounter(Counter.SYMBOL_ERRORS, 65535);
        Changes changes = across(() -> port.addToCounter(Counter.SYMBOL_ERRORS, 9000));
        assertThat(all(Change.ErrorsGrew.class, changes)).isEmpty();
        assertThat(changes.missed())
                .singleElement()
                .asString()
                .startsWith("Saturated counters hide new errors at 1 port, such as SymbolErrorCounter of \"node00005");
    }

    @Test
    void aBitErrorRateIsJudgedOverTheTimeBetween() {
        assertThat(all(Change.BitErrorsGrew.class, across(() -> sim.set(PhysicalFault.noise(port, 4e-6)))))
                .singleElement()
                .satisfies(change -> {
                    assertThat(change.port().lid()).isEqualTo(port.lid());
                    assertThat(change.since().raw()).hasToString("4e-6");
                });
    }

    @Test
    void aCableIsKnownByItsSerialNumber() {
        Changes changes = across(() -> sim.set(MadFault.rewritten(mad -> new String(mad, StandardCharsets.ISO_8859_1)
                .replace("S00000600M01", "REPLACEMENT1")
                .getBytes(StandardCharsets.ISO_8859_1))));
        assertThat(changes.list())
                .singleElement()
                .asString()
                .startsWith("Cable replaced: \"node00005")
                .endsWith("from serial number S00000600M01 to REPLACEMENT1");
    }

    @Test
    void whatDoesNotAnswerIsMissedAndNotUnchanged() {
        Changes changes = across(() -> sim.adapters()
                .subList(1, 8)
                .forEach(node -> sim.set(MadFault.lost().at(node).in(ManagementClass.PERFORMANCE))));
        assertThat(changes.list()).isEmpty();
        assertThat(changes.missed())
                .singleElement()
                .asString()
                .startsWith("The counters of 7 ports could not be read from sim0 port 1");
    }
}
