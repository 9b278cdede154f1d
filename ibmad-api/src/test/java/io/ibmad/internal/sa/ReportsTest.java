package io.ibmad.internal.sa;

import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.address.Lid;
import io.ibmad.internal.engine.Engine;
import io.ibmad.internal.engine.KeyRing;
import io.ibmad.internal.engine.Settings;
import io.ibmad.mad.Mad;
import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.Method;
import io.ibmad.notice.Notice;
import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.testkit.SimulatedNode;
import io.ibmad.transport.MadAddress;
import io.ibmad.transport.MadTransport;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class ReportsTest {
    private static final Duration SECOND = Duration.ofSeconds(1);
    private static final Method ACKNOWLEDGEMENT = Method.of(Method.responseTo(Method.REPORT.code()));

    /** OpenSM waits less for the acknowledgement than a cold JVM takes to make the event. */
    @Test
    void aReportIsAcknowledgedBeforeItBecomesAnEvent() {
        SimulatedFabric sim = SimulatedFabric.fatTree(4);
        SimulatedNode subscriber = sim.node(2);
        KeyRing noKeys = new KeyRing(Map.of(), null, subscriber.guid());
        Settings settings = new Settings(false, SECOND, SECOND, 1, SECOND, 1, 1, 1, noKeys, 0, 0, 0, null);
        List<Long> acknowledgementsAtEachEvent = new CopyOnWriteArrayList<>();
        try (Engine engine = new Engine(subscriber.open(), settings);
                MadTransport administrator = sim.port()) {
            Reports reports = new Reports(
                    engine, _ -> acknowledgementsAtEachEvent.add(sim.log().count(ACKNOWLEDGEMENT)));
            engine.claim(ManagementClass.ADMINISTRATION, Set.of(Method.REPORT), reports);
            byte[] report = Mad.request(ManagementClass.ADMINISTRATION, Method.REPORT, Notice.TYPE.id(), 0)
                    .bytes();

            administrator.send(report, report.length, MadAddress.generalServices(new Lid(2), 0, 0), 1000);
            sim.advance(SECOND);
        }
        assertThat(acknowledgementsAtEachEvent).containsExactly(1L);
    }
}
