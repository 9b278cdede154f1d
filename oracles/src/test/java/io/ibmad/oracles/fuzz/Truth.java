package io.ibmad.oracles.fuzz;

import io.ibmad.address.Gid;
import io.ibmad.mad.MadHeader;
import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.testkit.device.DeviceProfile;
import io.ibmad.transport.Delivery;
import io.ibmad.transport.LocalPort;
import io.ibmad.transport.MadAddress;
import io.ibmad.transport.MadTransport;
import io.ibmad.transport.Timekeeper;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What a small, mixed fabric answers. It remembers its answers, which makes a fuzz target fast and repeatable. */
final class Truth {
    static final int HOST = 2;
    static final int OLD_HOST = 3;
    static final int SWITCH = 10;
    static final Gid GROUP = Gid.parse("ff12:401b:ffff::ffff:ffff");

    private static final int MOST_REMEMBERED = 100_000;

    private record Question(MadAddress to, ByteBuffer mad) {}

    private final Map<Question, Optional<byte[]>> answers = new HashMap<>();
    private MadTransport port = fabric().port();
    final LocalPort localPort = port.localPort();

    static SimulatedFabric fabric() {
        SimulatedFabric sim = SimulatedFabric.builder()
                .addSwitch("leaf", 4)
                .lid(SWITCH)
                .addSwitch("old leaf", 4)
                .lid(11)
                .profile(DeviceProfile.FDR10)
                .addAdapter("here")
                .lid(1)
                .cable("here", 1, "leaf", 1)
                .addAdapter("host", 2)
                .lid(HOST)
                .cable("host", 1, "leaf", 2)
                .cable("host", 2, "old leaf", 2)
                .addAdapter("old host")
                .lid(OLD_HOST)
                .profile(DeviceProfile.SDR)
                .cable("old host", 1, "old leaf", 1)
                .cable("leaf", 3, "old leaf", 3)
                .cable("leaf", 4, "old leaf", 4)
                .build();
        sim.subnetManager()
                .join(GROUP, List.of(sim.node(HOST).port(1), sim.node(OLD_HOST).port(1)));
        return sim;
    }

    /** The reply, or null if none comes. */
    byte[] answer(byte[] request, MadAddress to) {
        if (answers.size() > MOST_REMEMBERED) {
            answers.clear();
            port = fabric().port();
        }
        byte[] question = request.clone();
        MadHeader.TRANSACTION_ID.set(question, 0, 1);
        byte[] reply = answers.computeIfAbsent(new Question(to, ByteBuffer.wrap(question)), _ -> ask(question, to))
                .map(byte[]::clone)
                .orElse(null);
        if (reply != null) {
            MadHeader.TRANSACTION_ID.set(reply, 0, MadHeader.TRANSACTION_ID.get(request, 0));
        }
        return reply;
    }

    private Optional<byte[]> ask(byte[] question, MadAddress to) {
        // The port swallows a reply that has the transaction ID of a recent table.
        byte[] request = question.clone();
        MadHeader.TRANSACTION_ID.set(request, 0, answers.size() + 1L);
        port.send(request, request.length, to, 5);
        Delivery delivery = new Delivery();
        boolean received = false;
        while (!received) {
            received = port.receive(delivery, Timekeeper.NEVER);
        }
        return delivery.isTimeout()
                ? Optional.empty()
                : Optional.of(Arrays.copyOf(delivery.bytes(), delivery.length()));
    }
}
