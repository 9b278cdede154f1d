package io.ibmad.topology.plan;

import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.address.Guid;
import io.ibmad.smp.NodeType;
import io.ibmad.topology.PortBuilder;
import io.ibmad.topology.Topology;
import io.ibmad.topology.TopologyBuilder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** A technician who knows only the words of the list follows it, on three switches that are cabled at random. */
class RecablingProperties {
    private static final Pattern PORT = Pattern.compile("s\\d port \\d");

    @Property(tries = 500, seed = "7")
    void followingTheListGivesThePlannedFabric(@ForAll long seed) {
        Random random = new Random(seed);
        Plan plan = Plan.of(topology(cables(random)));
        Map<String, String> peers = cables(random);

        for (Deviation deviation : plan.deviations(topology(peers))) {
            boolean oneStep =
                    deviation.details().isEmpty() || deviation.summary().startsWith("Swap");
            (oneStep ? List.of(deviation.summary()) : deviation.details()).forEach(step -> follow(step, peers));
        }

        assertThat(plan.deviations(topology(peers))).isEmpty();
    }

    private static void follow(String step, Map<String, String> peers) {
        List<String> ports =
                PORT.matcher(step).results().map(MatchResult::group).toList();
        if (step.startsWith("Swap")) {
            String first = peers.get(ports.get(0));
            String second = peers.get(ports.get(1));
            join(first, ports.get(1), peers);
            join(second, ports.get(0), peers);
        } else {
            String target = ports.get(step.startsWith("Move") ? 2 : 1);
            assertThat(peers.containsKey(target)).as(step).isEqualTo(step.contains("which now holds"));
            join(ports.getFirst(), target, peers);
        }
    }

    private static void join(String first, String second, Map<String, String> peers) {
        peers.remove(peers.remove(first));
        peers.remove(peers.remove(second));
        peers.put(first, second);
        peers.put(second, first);
    }

    private static Map<String, String> cables(Random random) {
        List<String> ports = new ArrayList<>(IntStream.range(0, 12)
                .mapToObj(i -> "s" + i / 4 + " port " + (i % 4 + 1))
                .toList());
        Collections.shuffle(ports, random);
        Map<String, String> peers = new HashMap<>();
        for (int cable = random.nextInt(4); cable < 6; cable++) {
            join(ports.get(2 * cable), ports.get(2 * cable + 1), peers);
        }
        return peers;
    }

    private static Topology topology(Map<String, String> peers) {
        TopologyBuilder builder = Topology.builder();
        Map<String, PortBuilder> ports = new HashMap<>();
        for (int i = 0; i < 3; i++) {
            var node = builder.add(NodeType.SWITCH, new Guid(i + 1), 4).description("s" + i);
            for (int number = 1; number <= 4; number++) {
                ports.put("s" + i + " port " + number, node.port(number));
            }
        }
        peers.forEach((first, second) -> {
            if (first.compareTo(second) < 0) {
                ports.get(first).connect(ports.get(second));
            }
        });
        return builder.build();
    }
}
