package io.ibmad.oracles.transport;

import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.Fabric;
import io.ibmad.mad.MadHeader;
import io.ibmad.mad.Method;
import io.ibmad.oracles.support.Await;
import io.ibmad.transport.Host;
import io.ibmad.transport.LocalPort;
import io.ibmad.transport.MadAddress;
import io.ibmad.transport.MadAddress.GlobalRoute;
import io.ibmad.transport.MadTransport;
import java.io.File;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The transport on the real driver. {@link RealDriverTest} runs these in the emulated machine. */
final class RealDriverChecks extends TransportContract {
    private final MadAddress self = MadAddress.generalServices(
            Host.local().adapters().getFirst().ports().getFirst().lid(), 0, MadAddress.DEFAULT_P_KEY);
    private boolean unloaded;

    @Override
    MadTransport open() {
        return Host.local().open(Guest.ADAPTER, 1);
    }

    @Override
    MadAddress self() {
        return self;
    }

    @Override
    void removeDevice() {
        unloaded = true;
        Guest.control("unload");
    }

    @AfterEach
    void restoreDevice() {
        if (unloaded) {
            Guest.control("load");
            Guest.control("await", "ACTIVE");
        }
    }

    @Test
    void aGlobalRouteHeaderArrivesWithItsRequest() {
        LocalPort port = client.localPort();
        client.send(request(VENDOR, Method.GET, 1), MadHeader.MAD_SIZE, self().with(GlobalRoute.to(port.gid())), 0);

        MadAddress source = next(server).source().orElseThrow();
        assertThat(source.lid()).isEqualTo(port.lid());
        assertThat(source.globalRoute().gid()).isEqualTo(port.gid());
    }

    @Test
    void openingAndClosingLeaksNothing() throws InterruptedException {
        openAndClose(100);
    }

    /** Each fabric is closed with a request in flight, which nobody answers. */
    void openAndClose(int cycles) throws InterruptedException {
        IntConsumer cycle = number -> {
            client.close();
            client = open();
            Fabric fabric = Fabric.open(client);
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
