package io.ibmad.oracles.congestion;

import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.Method;
import io.ibmad.oracles.support.Command;
import io.ibmad.oracles.support.Ibsim;
import io.ibmad.transport.Delivery;
import io.ibmad.transport.Host;
import io.ibmad.transport.MadTransport;
import io.ibmad.transport.Timekeeper;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * ibsim has no congestion control agent, so one of ours answers both tools with random bytes. Timestamp is left out,
 * because ibsim refuses it before our agent sees it.
 */
class IbccqueryOnIbsimTest {
    private static final Map<String, String> LIDS = new HashMap<>();

    @AutoClose
    static Ibsim ibsim;

    @AutoClose
    static Command.Running onSwitch;

    @AutoClose
    static Command.Running onAdapter;

    @BeforeAll
    static void start() {
        ibsim = Ibsim.ofText("""
            Hca 1 "h1"
            [1] "leaf"[1]

            Hca 1 "h2"
            [1] "leaf"[2]

            Switch 36 "leaf"
            [1] "h1"[1]
            [2] "h2"[1]
            """, Map.of());
        // ibsim gives requests only to clients that pose as subnet managers, whom a real one would poll.
        ibsim.stopSubnetManager();
        onSwitch = agentAt("leaf", 1);
        onAdapter = agentAt("h2", 2);
    }

    private static Command.Running agentAt(String node, int logType) {
        Command.Running agent = ibsim.attach(Command.java(RandomAgent.class, "" + logType))
                .with(Map.of("SIM_HOST", node, "SIM_SET_ISSM", "1"))
                .start();
        agent.awaitOutput("serving");
        String ibstat = ibsim.attach(Command.tool("ibstat"))
                .with(Map.of("SIM_HOST", node))
                .run()
                .output();
        LIDS.put(node, ibstat.replaceFirst("(?s).*Base lid: (\\d+).*", "$1"));
        return agent;
    }

    @ParameterizedTest
    @CsvSource({
        "CP, leaf, 0",
        "CI, leaf, 0",
        "CK, leaf, 0",
        "CL, leaf, 0",
        "SS, leaf, 0",
        "SP, leaf, 0",
        "SP, leaf, 36",
        "CL, h2, 0",
        "CS, h2, 0",
        "CT, h2, 0"
    })
    void printsWhatTheCToolPrints(String operation, String node, String port) {
        String ours = ibsim.ibmad("ibccquery", "-K", "-r", "-c", "0x1234", operation, LIDS.get(node), port)
                .output();

        String theirs = ibsim.tool("ibccquery", "-c", "0x1234", operation, LIDS.get(node), port)
                .output();

        assertThat(ours).startsWith("# ");
        assertThat(paragraphs(operation, ours)).isEqualTo(paragraphs(operation, theirs));
    }

    /** The events of a log after its eleventh lie past the bytes that ibsim carries, and are stray memory. */
    private static List<String> paragraphs(String operation, String output) {
        // The C tool prints a GID as bare digits, and we print it as an address.
        List<String> all = List.of(output.replaceAll("(?m)^(\\w+GID:).*", "$1").split("\n\n", -1));
        return operation.equals("CL") ? all.subList(0, 12) : all;
    }

    /** Its bytes depend on the version, attribute, modifier and key of the request, so those are compared too. */
    static final class RandomAgent {
        /** ibsim carries only this much of a MAD. */
        private static final int CARRIED = 224;

        static void main(String[] args) {
            MadTransport port = Host.local().open("ibsim0", args[0].equals("1") ? 0 : 1);
            port.claim(ManagementClass.CONGESTION_CONTROL, Set.of(Method.GET));
            System.out.println("serving");
            Delivery request = new Delivery();
            while (true) {
                if (port.receive(request, Timekeeper.NEVER) && request.source().isPresent()) {
                    port.send(
                            reply(request.bytes(), Byte.parseByte(args[0])),
                            256,
                            request.source().get(),
                            MadTransport.NO_RESPONSE);
                }
            }
        }

        private static byte[] reply(byte[] request, byte logType) {
            Random random = new Random(31L * Arrays.hashCode(Arrays.copyOfRange(request, 16, 32)) + request[2]);
            ByteBuffer reply = ByteBuffer.allocate(256).put(request, 0, 32);
            while (reply.position() < CARRIED) {
                reply.put((byte) random.nextInt(256));
            }
            reply.put(3, (byte) 0x81).put(32, logType);
            if (reply.getShort(16) == 0x17) {
                reply.putShort(64, (short) 130);
            }
            return reply.array();
        }
    }
}
