package io.ibmad.testkit;

import io.ibmad.pma.Counter;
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

    private Demo() {}

    static SimulatedFabric build(FabricBuilder builder) {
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
        SimulatedFabric sim = builder.build();
        SimulatedPort port = sim.node(2).port(1);
        port.setCounter(Counter.XMIT_DATA_WORDS, 912_345_678_901L);
        port.setCounter(Counter.RCV_DATA_WORDS, 887_654_321_098L);
        port.setCounter(Counter.XMIT_PACKETS, 890_962_577L);
        port.setCounter(Counter.RCV_PACKETS, 866_849_922L);
        return sim;
    }

    private static String adapter(String host) {
        return host + " mlx5_0";
    }
}
