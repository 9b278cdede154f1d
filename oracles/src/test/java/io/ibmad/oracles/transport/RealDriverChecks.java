package io.ibmad.oracles.transport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ibmad.Fabric;
import io.ibmad.address.Gid;
import io.ibmad.address.Lid;
import io.ibmad.cli.Main;
import io.ibmad.failure.PortUnavailableException;
import io.ibmad.mad.MadHeader;
import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.Method;
import io.ibmad.oracles.support.Await;
import io.ibmad.oracles.support.Command;
import io.ibmad.oracles.support.Result;
import io.ibmad.ping.Ping;
import io.ibmad.sa.record.PathRecord;
import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.transport.Host;
import io.ibmad.transport.LocalPort;
import io.ibmad.transport.MadAddress;
import io.ibmad.transport.MadTransport;
import java.io.File;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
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
    void ibstatAndIbstatusPrintWhatTheCToolsPrint() {
        for (String line : List.of("ibstat", "ibstat -p", "ibstat -s", "ibstat " + ADAPTER + " 1", "ibstatus")) {
            String[] words = line.split(" ", -1);
            String expected = Command.tool(words[0], Arrays.copyOfRange(words, 1, words.length))
                    .run()
                    .output();
            assertThat(ibmad(words).output()).isNotEmpty().isEqualTo(expected);
        }
    }

    @Test
    void aCommandSaysThatTheOnlyPortIsEthernet() {
        Result result = ibmad("perfquery", "1", "1");
        assertThat(result.err())
                .contains("the only port, " + ADAPTER + " port 1, is Ethernet")
                .hasLineCount(1);
        assertThat(result.status()).isEqualTo(3);
    }

    @Test
    void aFabricReadsFiftyThousandRecordsFromTheTestKitsAdministrator() {
        SimulatedFabric sim = SimulatedFabric.builder().fatTree(224).realTime().build();
        sim.serve(server, ManagementClass.ADMINISTRATION);
        try (Fabric fabric = patientFabric(sim)) {
            List<PathRecord> paths = fabric.administration().getTable(PathRecord.TYPE);

            int endPorts = sim.nodes().size();
            assertThat(paths.size()).isEqualTo(endPorts * endPorts).isGreaterThan(50_000);
            assertThat(paths.stream()
                            .mapToInt(path ->
                                    (path.slid().value() << 16) + path.dlid().value())
                            .distinct()
                            .count())
                    .isEqualTo(paths.size());
        }
    }

    @Test
    void aFabricPingsItsOwnResponder() {
        try (Fabric fabric = patientFabric(SimulatedFabric.fatTree(2))) {
            Ping ping = new Ping(fabric);
            ping.serve("myself");
            assertThat(ping.send(new Lid(1)).hostName()).isEqualTo("myself");
        }
    }

    /** A fabric on the real driver, whose port poses as the simulated one. */
    private Fabric patientFabric(SimulatedFabric sim) {
        try (MadTransport simulated = sim.port()) {
            return Fabric.builder()
                    .timeout(Duration.ofMinutes(1))
                    .tableTimeout(Duration.ofMinutes(1))
                    .open(new Loopback(client, simulated.localPort(), self().globalRoute()));
        }
    }

    /** Runs in this JVM, because starting another takes seconds here. */
    private static Result ibmad(String... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = Main.run(null, new PrintWriter(out), new PrintWriter(err), arguments);
        return new Result(List.of(arguments), status, out.toString(), err.toString());
    }

    @Test
    void openingAndClosingLeaksNothing() throws InterruptedException {
        openAndClose(100);
    }

    /** Each fabric is closed with a request in flight, which nobody answers. */
    void openAndClose(int cycles) throws InterruptedException {
        LocalPort posed = SimulatedFabric.fatTree(2).port().localPort();
        IntConsumer cycle = number -> {
            client.close();
            client = open();
            Fabric fabric = Fabric.open(new Loopback(client, posed, self().globalRoute()));
            ask(number, 1000);
            fabric.close();
        };
        cycle.accept(0);
        List<Long> before = resources();
        IntStream.range(0, cycles).forEach(cycle);
        // Buffers are freed by a thread that runs after the collector.
        Await.until("descriptors, threads and native memory to return to " + before, () -> {
            List<Long> now = resources();
            return IntStream.range(0, now.size()).allMatch(i -> now.get(i) <= before.get(i));
        });
    }

    /** Open descriptors, Java threads, and bytes of native memory. */
    private static List<Long> resources() {
        System.gc();
        long bytes = ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class).stream()
                .mapToLong(BufferPoolMXBean::getMemoryUsed)
                .sum();
        return List.of((long) new File("/proc/self/fd").list().length, (long) Thread.activeCount(), bytes);
    }
}
