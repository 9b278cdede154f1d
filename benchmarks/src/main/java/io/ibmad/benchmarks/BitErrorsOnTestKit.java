package io.ibmad.benchmarks;

import static io.ibmad.benchmarks.Timing.check;
import static io.ibmad.benchmarks.Timing.millis;
import static io.ibmad.benchmarks.Timing.report;

import io.ibmad.Fabric;
import io.ibmad.Physics;
import io.ibmad.testkit.IbsimServer;
import io.ibmad.testkit.SentMad;
import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.topology.Topology;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * Times the reading of every port's bit errors on the test kit, since ibsim has no registers: {@code BitErrorsOnTestKit
 * PEER HOSTS}. The peer can reach the kit only through a socket, so the library is timed that way too, in a second process
 * that has no argument.
 */
public final class BitErrorsOnTestKit {
    private static final int REGISTER_ACCESS = 0x0051;
    private static final int LOCAL_PORT_BYTE = 37;

    private BitErrorsOnTestKit() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        if (args.length == 0) {
            try (Fabric fabric = Fabric.open()) {
                Topology topology = fabric.discover();
                Physics physics = fabric.survey(topology).physics();
                report("ber", millis(30, 11, () -> readAll(physics, topology)));
            }
            return;
        }
        SimulatedFabric sim = SimulatedFabric.builder()
                .fatTree(Integer.parseInt(args[1]), 40)
                .latency(Duration.ofNanos(200_000))
                .realTime()
                .build();
        try (Fabric fabric = Fabric.open(sim.port())) {
            Files.write(Path.of("local-ports"), registerRequests(sim, fabric));
        }
        try (IbsimServer server = IbsimServer.start(sim)) {
            run(server.command(args[0], "ber", "local-ports"));
            run(server.command(
                    Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                    "--enable-native-access=ALL-UNNAMED",
                    "-cp",
                    System.getProperty("java.class.path"),
                    BitErrorsOnTestKit.class.getName()));
        }
    }

    private static void readAll(Physics physics, Topology topology) {
        check(physics.bitErrors().answered().size() == 2 * topology.links().size(), "ports failed");
    }

    /** The LID and local port of each register that one reading asks for. The peer is spared our checks of the LIDs. */
    private static List<String> registerRequests(SimulatedFabric sim, Fabric fabric) {
        Topology topology = fabric.discover();
        Physics physics = fabric.survey(topology).physics();
        // The first reading also learns each device, which later ones need not.
        readAll(physics, topology);
        int ports = 2 * topology.links().size();
        List<SentMad> sent = new ArrayList<>();
        sim.log().observe(mad -> {
            if (mad.attributeId() == REGISTER_ACCESS && sent.size() < ports) {
                sent.add(mad);
            }
        });
        readAll(physics, topology);
        return sent.stream()
                .map(mad -> mad.to().lid().value() + " " + Byte.toUnsignedInt(mad.bytes()[LOCAL_PORT_BYTE]))
                .toList();
    }

    private static void run(ProcessBuilder program) throws IOException, InterruptedException {
        check(program.inheritIO().start().waitFor() == 0, program.command().getFirst() + " failed");
    }
}
