package io.ibmad.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ibmad.internal.codec.mad.Headers;
import io.ibmad.internal.sim.ibsim.Server;
import io.ibmad.mad.MadHeader;
import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.Method;
import io.ibmad.smp.NodeInfo;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Random;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the C programs that run on the server cannot show. */
@SuppressWarnings("ByteBufferBackingArray") // every buffer here is a whole array
class IbsimProtocolTest {
    private static final int REFUSED = 0;
    private static final int CONNECT = 1;
    private static final int GET_NODE_INFO = 7;
    private static final int PACKET_BYTES = 288;
    private static final int TIMED_OUT = 110;

    private final SimulatedFabric sim =
            SimulatedFabric.builder().fatTree(2).realTime().build();
    private final SimulatedPort local = sim.localPort();

    @AutoClose
    private final Server server = new Server(local.simulation, local.port);

    @AutoClose
    private final DatagramSocket program = new DatagramSocket(0, InetAddress.ofLiteral("127.0.0.1"));

    IbsimProtocolTest() throws IOException {
        program.connect(server.address());
        program.setSoTimeout(60_000);
    }

    @Test
    void itListensOnLoopbackOnly() {
        assertThat(server.address().getAddress().isLoopbackAddress()).isTrue();
    }

    @Test
    void aProgramThatHasNotConnectedIsNotServed() throws IOException {
        send(new byte[PACKET_BYTES]);

        assertThat(control(GET_NODE_INFO)).isEqualTo(REFUSED);
        assertThat(sim.log().count()).isZero();
    }

    @Test
    void malformedDatagramsDoNotStopIt() throws IOException {
        assertThat(control(CONNECT)).isEqualTo(CONNECT);
        Random random = new Random(1);
        for (int size : new int[] {0, 1, 79, 80, 81, PACKET_BYTES - 1, PACKET_BYTES, PACKET_BYTES + 1, 9_000}) {
            byte[] noise = new byte[size];
            random.nextBytes(noise);
            send(noise);
        }

        assertThat(control(99)).isEqualTo(REFUSED);
        assertThat(control(GET_NODE_INFO)).isEqualTo(GET_NODE_INFO);
    }

    @Test
    void aFaultThatThrowsLosesOnlyItsOwnResponse() throws IOException {

        sim.set(MadFault.rewritten(_ -> {
                    throw new IllegalStateException("a mistake in a test");
                })
                .times(1));
        sim.set(NodeFault.slow(sim.node(2), Duration.ofMillis(20)));
        control(CONNECT);

        assertThat(getNodeInfo(2)).isEqualTo(TIMED_OUT);
        assertThat(getNodeInfo(2)).isZero();
    }

    @Test
    void aVirtualClockIsRefused() {
        assertThatThrownBy(() -> IbsimServer.start(SimulatedFabric.fatTree(2))).hasMessageContaining("realTime()");
    }

    @Test
    void withoutALibraryFor64BitsItsPackageIsNamed(@TempDir Path prefix) throws IOException {
        Files.createFile(Files.createDirectories(prefix.resolve("lib/i386-linux-gnu/umad2sim"))
                .resolve("libumad2sim.so"));

        assertThatThrownBy(() -> IbsimServer.findLibrary(prefix)).hasMessageContaining("libumad2sim0");
    }

    /** Sends a control datagram, and returns the type of its answer. MADs that come back meanwhile are skipped. */
    private int control(int type) throws IOException {
        ByteBuffer datagram = ByteBuffer.allocate(80).order(ByteOrder.nativeOrder());
        send(datagram.putInt(0, 0xdeadbeef)
                .putInt(8, type)
                .putInt(16, program.getLocalPort())
                .array());
        do {
            program.receive(new DatagramPacket(datagram.array(), datagram.capacity()));
        } while (datagram.getInt(0) != 0xdeadbeef);
        return datagram.getInt(8);
    }

    /** Asks a LID for its NodeInfo, and returns the status of the packet that comes back. */
    private int getNodeInfo(int lid) throws IOException {
        byte[] mad = new byte[MadHeader.MAD_SIZE];
        Headers.write(mad, ManagementClass.SUBNET, Method.GET, NodeInfo.TYPE.id(), 0);
        ByteBuffer packet = ByteBuffer.allocate(PACKET_BYTES)
                .putChar(0, (char) lid)
                .putLong(24, mad.length)
                .put(32, mad);
        send(packet.array());
        program.receive(new DatagramPacket(packet.array(), PACKET_BYTES));
        return packet.getInt(16);
    }

    private void send(byte[] datagram) throws IOException {
        program.send(new DatagramPacket(datagram, datagram.length));
    }
}
