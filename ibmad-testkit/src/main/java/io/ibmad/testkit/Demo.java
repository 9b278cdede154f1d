package io.ibmad.testkit;

import io.ibmad.address.PKey;
import io.ibmad.internal.sim.Simulation;
import io.ibmad.internal.sim.manager.Groups;
import io.ibmad.link.LinkWidth;
import io.ibmad.pma.Counter;
import java.time.Duration;
import java.util.List;

/** The fabric behind {@link SimulatedFabric#demo}: two spines, three leaves and fifteen hosts. */
final class Demo {
    private static final List<String> HOSTS = List.of(
            "login01",
            "gpu01",
            "gpu02",
            "gpu03",
            "gpu04",
            "gpu05",
            "gpu06",
            "gpu07",
            "gpu08",
            "gpu09",
            "gpu10",
            "gpu11",
            "gpu12",
            "storage01",
            "storage02");
    private static final int HOSTS_PER_LEAF = 5;
    private static final int FIRST_UPLINK = 9;
    private static final int GPUS = 12;
    private static final long MEGABYTE = 1_000_000;
    private static final Duration AGE = Duration.ofSeconds(263_917);

    private Demo() {}

    static void add(SimulationBuilder builder) {
        HOSTS.forEach(host -> builder.addAdapter(adapter(host)));
        for (int leaf = 1; leaf <= 3; leaf++) {
            builder.addSwitch("leaf0" + leaf, 12);
        }
        builder.addSwitch("spine01", 12).addSwitch("spine02", 12);
        for (int i = 0; i < HOSTS.size(); i++) {
            builder.cable(adapter(HOSTS.get(i)), 1, "leaf0" + (i / HOSTS_PER_LEAF + 1), i % HOSTS_PER_LEAF + 1);
        }
        for (int leaf = 0; leaf < 3; leaf++) {
            for (int up = 0; up < 4; up++) {
                builder.cable("leaf0" + (leaf + 1), FIRST_UPLINK + up, "spine0" + (up / 2 + 1), 2 * leaf + up % 2 + 1);
            }
        }
    }

    /** Starts its traffic, and plants its faults. */
    static void bringToLife(SimulatedFabric sim) {
        sim.set(CableFault.degraded(sim.node(adapter("gpu07")).port(1), LinkWidth.X1));
        sim.subnetManager().sweep();
        List<SimulatedNode> hosts =
                HOSTS.stream().map(host -> sim.node(adapter(host))).toList();
        if (sim.subnetManager().port().isPresent()) {
            sim.subnetManager()
                    .join(
                            Groups.broadcastGid(PKey.DEFAULT),
                            hosts.stream().map(host -> host.port(1)).toList());
        }
        for (int gpu = 1; gpu <= GPUS; gpu++) {
            SimulatedNode host = hosts.get(gpu);
            sim.start(Flow.between(host, hosts.get((gpu + 4) % GPUS + 1), (2_000 + 230L * gpu) * MEGABYTE));
            sim.start(Flow.between(hosts.get(GPUS + 1 + gpu % 2), host, (410 + 37L * gpu) * MEGABYTE));
        }
        sim.start(Flow.between(hosts.getFirst(), hosts.getLast(), 48 * MEGABYTE));
        sim.start(Flow.between(hosts.getLast(), hosts.getFirst(), 115 * MEGABYTE));
        Simulation simulation = sim.localPort().simulation;
        sim.set(PhysicalFault.noise(sim.node("leaf03").port(FIRST_UPLINK + 2), 1.5e-5));
        simulation.scheduler.run(() -> {
            simulation.traffic.backdate(AGE);
            simulation.subnet.nodes().forEach(node -> node.ports().forEach(port -> port.signal.backdate(AGE)));
        });

        SimulatedPort worn = sim.node("leaf02").port(FIRST_UPLINK + 1);
        worn.setCounter(Counter.SYMBOL_ERRORS, 4_812);
        worn.setCounter(Counter.RCV_ERRORS, 473);
        worn.setCounter(Counter.LINK_ERROR_RECOVERIES, 3);
        sim.set(CableFault.bitErrors(worn, 3e-11));
    }

    private static String adapter(String host) {
        return host + " mlx5_0";
    }
}
