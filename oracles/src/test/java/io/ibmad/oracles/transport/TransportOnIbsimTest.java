package io.ibmad.oracles.transport;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import io.ibmad.Fabric;
import io.ibmad.address.Lid;
import io.ibmad.internal.codec.mad.Headers;
import io.ibmad.mad.ClassPortInfo;
import io.ibmad.mad.Mad;
import io.ibmad.mad.MadHeader;
import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.Method;
import io.ibmad.oracles.support.Command;
import io.ibmad.oracles.support.Ibsim;
import io.ibmad.oracles.support.Repository;
import io.ibmad.oracles.support.Result;
import io.ibmad.transport.Delivery;
import io.ibmad.transport.Host;
import io.ibmad.transport.LocalPort;
import io.ibmad.transport.MadAddress;
import io.ibmad.transport.MadTransport;
import io.ibmad.transport.PortChoice;
import io.ibmad.transport.Timekeeper;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class TransportOnIbsimTest {
    private static final int NODE_INFO = 0x11;
    private static final int NODE_GUID = 64 + 12;

    @AutoClose
    static Ibsim ibsim;

    @BeforeAll
    static void start() {
        ibsim = Ibsim.start(Repository.fabric("4-hosts.topo"), Map.of());
    }

    @Test
    void exchangesMadsUnderAPlainIbsimRun() {
        Result result = ibsim.attach(Command.tool(
                        "ibsim-run", Command.java(Exchange.class).words().toArray(String[]::new)))
                .with(Map.of("LD_PRELOAD", ""))
                .run();
        String guid = result.output().lines().findFirst().orElseThrow();
        assertThat(ibsim.tool("smpquery", "nodeinfo", "2").output()).containsPattern("\nGuid:\\.+" + guid);
        assertThat(result.output()).endsWith("timeout true, 24 bytes\n");
    }

    @Test
    void ibstatPrintsWhatTheCToolPrints() {
        assertThat(ibsim.ibmad("ibstat").output())
                .isEqualTo(ibsim.tool("ibstat").output().replace("layer: IB", "layer: InfiniBand"));
    }

    @Test
    void aShortResponseOfOpenSmArrivesPaddedAsFromAKernel() {
        assertThat(ibsim.java(AskAdministrator.class).output()).isEqualTo("256\n");
    }

    @Test
    void sendingAndReceivingAllocateNothingOnceOptimised() {
        // Until the optimising compiler removes it, the JDK makes a view of the errno segment for each call.
        Command optimised = Command.java(Allocation.class).with(Map.of("_JAVA_OPTIONS", "-XX:TieredStopAtLevel=4"));
        assertThat(ibsim.attach(optimised).run().output()).isEqualTo("0 bytes for each exchange\n");
    }

    @Test
    void closingAndExitingWithRepliesOnTheWayIsSafe() {
        Result result = ibsim.java(Abandon.class);
        assertThat(result.status()).as("%s", result).isEqualTo(7);
        assertThat(result.err()).doesNotContain("ERR");
    }

    private static void askNodeInfo(MadTransport transport, int lid) {
        byte[] mad = new byte[MadHeader.MAD_SIZE];
        Headers.write(mad, ManagementClass.SUBNET, Method.GET, NODE_INFO, 0);
        transport.send(mad, mad.length, MadAddress.subnetManagement(new Lid(lid)), 1000);
    }

    private static Delivery next(MadTransport transport, Delivery delivery) {
        while (!transport.receive(delivery, Timekeeper.NEVER)) {}
        return delivery;
    }

    static final class Exchange {
        static void main() {
            try (MadTransport transport = PortChoice.open(Host.local())) {
                Delivery delivery = new Delivery();
                askNodeInfo(transport, 2);
                System.out.printf(
                        "0x%016x%n",
                        ByteBuffer.wrap(next(transport, delivery).bytes()).getLong(NODE_GUID));
                askNodeInfo(transport, 999);
                next(transport, delivery);
                System.out.println("timeout " + delivery.isTimeout() + ", " + delivery.length() + " bytes");
            }
        }
    }

    static final class AskAdministrator {
        static void main() {
            try (Fabric fabric = Fabric.open()) {
                LocalPort port = fabric.localPort();
                Mad request = Mad.request(ManagementClass.ADMINISTRATION, Method.GET, ClassPortInfo.TYPE.id(), 0);
                System.out.println(fabric.raw().call(port.smLid(), request).bytes().length);
            }
        }
    }

    static final class Allocation {
        private static final int EXCHANGES = 3000;

        static void main() {
            ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
            byte[] mad = TransportContract.request(ManagementClass.PERFORMANCE, Method.GET, 1);
            MadHeader.ATTRIBUTE_ID.set(mad, 0, ClassPortInfo.TYPE.id());
            MadAddress to = MadAddress.generalServices(new Lid(2), 0, MadAddress.DEFAULT_P_KEY);
            Delivery delivery = new Delivery();
            long allocated = Long.MAX_VALUE;
            try (MadTransport transport = PortChoice.open(Host.local())) {
                for (int round = 0; round < 200 && allocated >= EXCHANGES; round++) {
                    long before = threads.getCurrentThreadAllocatedBytes();
                    for (int i = 0; i < EXCHANGES; i++) {
                        transport.send(mad, mad.length, to, 1000);
                        next(transport, delivery);
                    }
                    allocated = threads.getCurrentThreadAllocatedBytes() - before;
                }
            }
            System.out.println(allocated / EXCHANGES + " bytes for each exchange");
        }
    }

    /** Opens more often than ibsim has descriptors or agents, and exits in mid-sweep. */
    static final class Abandon {
        static void main() throws InterruptedException {
            for (int i = 0; i < 50; i++) {
                try (MadTransport transport = PortChoice.open(Host.local())) {
                    askNodeInfo(transport, 2);
                }
            }
            MadTransport transport = PortChoice.open(Host.local());
            CountDownLatch busy = new CountDownLatch(1000);
            for (int i = 0; i < 100; i++) {
                askNodeInfo(transport, 2);
            }
            Thread.ofPlatform().daemon().start(() -> {
                for (Delivery delivery = new Delivery(); ; busy.countDown()) {
                    next(transport, delivery);
                    askNodeInfo(transport, 2);
                }
            });
            busy.await();
            System.exit(7);
        }
    }
}
