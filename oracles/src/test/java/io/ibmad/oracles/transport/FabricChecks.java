package io.ibmad.oracles.transport;

import static io.ibmad.oracles.transport.Guest.PATIENCE;
import static io.ibmad.oracles.transport.Guest.cTool;
import static io.ibmad.oracles.transport.Guest.control;
import static io.ibmad.oracles.transport.Guest.ibmad;
import static io.ibmad.oracles.transport.Guest.launch;
import static io.ibmad.oracles.transport.Guest.patientFabric;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.ibmad.Fabric;
import io.ibmad.address.Gid;
import io.ibmad.failure.PortUnavailableException;
import io.ibmad.failure.PortUnavailableException.Reason;
import io.ibmad.internal.engine.Engine;
import io.ibmad.internal.engine.KeyRing;
import io.ibmad.internal.survey.Surveyor;
import io.ibmad.notice.TrapEvent;
import io.ibmad.oracles.monitor.Exporter;
import io.ibmad.oracles.support.Await;
import io.ibmad.oracles.support.Command;
import io.ibmad.oracles.support.Services;
import io.ibmad.ping.Ping;
import io.ibmad.pma.Counter;
import io.ibmad.sa.record.InformInfoRecord;
import io.ibmad.sa.record.NodeRecord;
import io.ibmad.topology.Port;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

/**
 * The library and the command with a real kernel and a real OpenSM, on what ibsim alone cannot carry. {@link
 * RealDriverTest} runs these in the emulated machine, on a fat tree of 8 hosts and 6 switches. We have LID 2, our leaf
 * LID 3, and the subnet manager LID 1.
 */
final class FabricChecks {
    private static final String PATIENTLY = " -t " + PATIENCE.toMillis();
    private static final String FAR_HOST = "\"H-0002c90300000060\"[1]";
    private static final Gid FAR_GID = Gid.parse("fe80::2:c903:0:61");
    private static final Gid BROADCAST = Gid.parse("ff12:401b:ffff::ffff:ffff");
    private static final List<String> SA_TABLES = List.of(
            "NR", "PIR", "SL2VL", "PKTR", "VLAR", "IIR", "LR", "SR", "PR", "MCMR", "LFTR", "MFTR", "GIR", "SWIR",
            "SMIR");

    @Test
    void theReadmesCallAndTheLauncherReadACounter() {
        String counter = "PerformanceSet \"S-b8599f0300000020\"[1] PortCounters.SymbolErrorCounter=";
        control("console", counter + 1234);
        try (Fabric fabric = patientFabric().open()) {
            assertThat(fabric.perfCounters(3, 1).get(Counter.SYMBOL_ERRORS)).hasToString("1234");
            assertThat(fabric.perfCounters(2, 1).get(Counter.SYMBOL_ERRORS)).hasToString("0");
            assertThat(launch("perfquery 3 1" + PATIENTLY).output()).containsPattern("SymbolErrorCounter:\\.+1234\n");
        } finally {
            control("console", counter + 0);
        }
    }

    /** The firmware is left out because ibsim's nodes never answer in the vendor's class. */
    @Test
    void theArchiveFindsTheFabricHealthy() {
        assertThat(launch("health --skip phy,firmware" + PATIENTLY).output())
                .contains("14 nodes", "0 errors, 0 warnings");
    }

    @Test
    void thisHostIsShownAsByTheCTools() {
        for (String line : List.of("ibstat", "ibstat -p", "ibstat -s", "ibstat soft0 1", "ibstatus")) {
            assertThat(ibmad(line).output()).as(line).isNotEmpty().isEqualTo(cTool(line));
        }
    }

    @Test
    void smpsByLidAndByRouteGiveWhatTheCToolsGive() {
        for (String line : List.of(
                "smpquery nodeinfo 2",
                "smpquery portinfo 3 1",
                "smpquery switchinfo 13",
                "smpquery -G nodedesc 0x0002c90300000061",
                "smpquery -D nodeinfo 0",
                "smpquery -D portinfo 0,1,3 1",
                "smpquery -D pkeys 0,1,2",
                "ibroute 3")) {
            assertSameOutput(line);
        }
        // A trace also asks about adaptive routing, on which ibsim is silent, so it waits out one timeout.
        assertThat(ibmad("ibtracert 2 1 -t 4000").output()).isEqualTo(cTool("ibtracert 2 1" + PATIENTLY));
    }

    @Test
    void everyTableOfTheAdministratorIsWhatSaqueryPrints() {
        try (Fabric fabric = patientFabric().allowWrites().open()) {
            // These make sure that no table is empty. A switch gets a multicast table once two ports have joined.
            Services.register("scratch");
            fabric.administration().subscribe(_ -> {});
            fabric.administration().join(BROADCAST);
            joinFromTheManagersHost();
            Await.until(
                    "a switch has the group",
                    () -> !cTool("saquery MFTR" + PATIENTLY).isEmpty());
            for (String table : SA_TABLES) {
                assertSameOutput("saquery -K --smkey 1 " + table);
            }
        }
    }

    private static void joinFromTheManagersHost() {
        List<String> words = new ArrayList<>(List.of("on-manager"));
        words.addAll(Command.java(Join.class).words());
        control(words.toArray(String[]::new));
    }

    static final class Join {
        static void main() {
            try (Fabric fabric = patientFabric().allowWrites().open()) {
                fabric.administration().join(BROADCAST);
            }
        }
    }

    private static void assertSameOutput(String line) {
        String ours = ibmad(line + PATIENTLY)
                .output()
                .replace("# Source: simulated\n", "")
                // Debian's tools are older than the XDR fields.
                .replaceAll("LinkSpeedExt\\w+2:.*\n", "");
        String theirs = cTool(line + PATIENTLY);
        if (line.endsWith("PKTR")) {
            // The C tool swaps the bytes of this table's block number.
            ours = ours.replaceAll("(Block\\.+)256\n", "$11\n");
        }
        // The subnet manager's activity count rises with each of its requests.
        String activity = "ActCount\\.+\\d+";
        assertThat(ours.replaceAll(activity, "")).as(line).isNotEmpty().isEqualTo(theirs.replaceAll(activity, ""));
    }

    /** ibsim keeps no keys, so each port's GUID stands in for one, beside the LIDs and cables that OpenSM wrote. */
    @Test
    void openSmsCacheLeadsEachLidAndRouteToItsPortsKey() throws IOException {
        Path cache = Path.of(System.getenv("SOFT_IB_LOGS"));
        Path copy = Files.createTempDirectory("keys");
        for (String name : List.of("guid2lid", "neighbors")) {
            Files.copy(cache.resolve(name), copy.resolve(name));
        }
        Files.writeString(
                copy.resolve("guid2mkey"),
                Files.readString(cache.resolve("guid2mkey")).replaceAll("(\\S+) \\S+", "$1 $1"));
        try (Fabric fabric = patientFabric().keyDirectory(copy).open()) {
            Engine engine = Surveyor.of(fabric).engine();
            KeyRing keys = engine.settings().keys();
            assertThat(fabric.discover().nodes()).hasSize(14).allSatisfy(node -> {
                Port port = node.endPorts().getFirst();
                assertThat(List.of(
                                engine.targets().subnet(port.lid()),
                                engine.targets().subnet(node.route().orElseThrow())))
                        .extracting(keys::keyOf)
                        .containsOnly(port.guid().orElseThrow().value());
            });
        }
    }

    @Test
    void aPKeyIsChosenByItsIndexInTheKernelsTable() {
        assertThat(ibmad("saquery -c -Y 0" + PATIENTLY).output()).isEqualTo(cTool("saquery -c" + PATIENTLY));
        assertThat(ibmad("saquery -c -Y 1").err()).contains("soft0 port 1 has no P_Key at index 1");
        assertThat(ibmad("saquery -c --use-pkey 0x8005").err()).contains("no member of partition 0x8005");
    }

    @Test
    void ibpingOnAnotherHostReachesOurResponder() {
        try (Fabric fabric = patientFabric().open()) {
            new Ping(fabric).serve("myself");
            assertThat(cTool("soft-ib on-manager ibping -c 1 2" + PATIENTLY)).contains("Pong from myself");
        }
    }

    @Test
    @Order(1)
    void trapsArriveBeforeAndAfterOpenSmRestarts() {
        List<TrapEvent> events = new CopyOnWriteArrayList<>();
        try (Fabric fabric = patientFabric().smKey(1).open()) {
            fabric.administration().subscribe(events::add);
            control("console", "Unlink " + FAR_HOST);
            Await.until(
                    "the port is reported gone",
                    () -> events.stream()
                            .anyMatch(event -> event instanceof TrapEvent.GidOutOfService gone
                                    && gone.gid().equals(FAR_GID)));

            control("stop-opensm");
            assertThat(ibmad("saquery -c -t 200").status()).isEqualTo(3);
            assertThat(fabric.perfCounters(3, 1).get(Counter.SYMBOL_ERRORS)).hasToString("0");
            control("start-opensm");
            assertThat(fabric.administration().getTable(NodeRecord.TYPE)).hasSize(13);

            // The new OpenSM knows no subscriber until the library renews, which it does twice a minute.
            Await.until("the subscription is renewed", PATIENCE.multipliedBy(3), () -> isSubscribed(fabric));
            control("console", "ReLink " + FAR_HOST);
            Await.until(
                    "the port is reported back",
                    () -> events.stream()
                            .anyMatch(event -> event instanceof TrapEvent.GidInService back
                                    && back.gid().equals(FAR_GID)));
        }
    }

    private static boolean isSubscribed(Fabric fabric) {
        return fabric.administration().getTable(InformInfoRecord.TYPE).stream()
                .anyMatch(record ->
                        record.subscriberGid().equals(fabric.localPort().gid()));
    }

    @Test
    @Order(2)
    void afterADriverReloadTheOldFabricSaysSoAndANewOneWorks() {
        try (Fabric old = patientFabric().open()) {
            control("unload");
            assertThat(ibmad("perfquery 3 1").err()).contains("no RDMA adapter");
            control("load");
            control("await", "ACTIVE");
            assertThatExceptionOfType(PortUnavailableException.class)
                    .isThrownBy(() -> old.perfCounters(3, 1))
                    .returns(Reason.DEVICE_REMOVED, PortUnavailableException::reason);
        }
        assertThat(ibmad("ibswitches" + PATIENTLY).output()).hasLineCount(6);
    }

    @Test
    @Order(3)
    void theExporterOutlastsADriverReloadAndARestartOfOpenSm() {
        String counter = "PerformanceSet \"S-b8599f0300000020\"[1] PortCounters.SymbolErrorCounter=";
        String errors = "ibmad_port_symbol_errors_total{guid=\"0xb8599f0300000020\",port=\"1\"}";
        control("console", counter + 1234);
        try (Exporter exporter = new Exporter(null, "--interval 2 -t 2000 --metrics links,traffic,errors")) {
            Map<String, Double> totals = new HashMap<>();
            awaitValue(exporter, totals, errors, 1234);
            // After a reset only the monitor knows the total, so a monitor that started anew would show less.
            control("console", counter + 5);
            awaitValue(exporter, totals, errors, 1239);

            control("unload");
            awaitValue(exporter, totals, "ibmad_monitor_up", 0);
            assertThat(exporter.health()).startsWith("503 ");
            control("load");
            control("await", "ACTIVE");
            control("console", counter + 6);
            awaitValue(exporter, totals, errors, 1240);
            awaitValue(exporter, totals, "ibmad_subnet_masters", 1);

            control("stop-opensm");
            awaitValue(exporter, totals, "ibmad_subnet_masters", 0);
            control("start-opensm");
            control("console", counter + 7);
            awaitValue(exporter, totals, "ibmad_subnet_masters", 1);
            awaitValue(exporter, totals, errors, 1241);
            awaitValue(exporter, totals, "ibmad_sweep_failed_ports", 0);
            System.out.print(exporter.log());
            assertThat(exporter.log())
                    .containsOnlyOnce("Serving")
                    .contains("Sweeps work again", "No master subnet manager");
        } finally {
            control("console", counter + 0);
        }
    }

    /** Scrapes until a series has a value, and insists meanwhile that no total falls. */
    private static void awaitValue(Exporter exporter, Map<String, Double> totals, String series, double value) {
        exporter.await("serve " + series + " " + value, () -> {
            Map<String, Double> now = exporter.scrape();
            now.forEach((name, total) -> {
                Double before = name.contains("_total") ? totals.put(name, total) : null;
                if (before != null && total < before) {
                    throw new AssertionError(name + " fell from " + before + " to " + total);
                }
            });
            return Double.valueOf(value).equals(now.get(series));
        });
    }
}
