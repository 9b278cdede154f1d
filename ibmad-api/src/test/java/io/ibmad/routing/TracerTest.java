package io.ibmad.routing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ibmad.address.DirectedRoute;
import io.ibmad.address.Gid;
import io.ibmad.address.Guid;
import io.ibmad.address.Lid;
import io.ibmad.failure.NotFoundException;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class TracerTest {
    private final Plan ring = Plan.ring(5);

    @Test
    void followsTheTables() {
        assertThat(trace(11, 13)).isEqualTo("1>switch1[1] 2>switch2[3] 2>switch3[3] 1>host13[1] ARRIVED");
        assertThat(trace(1, 5)).isEqualTo("3>switch5[2] ARRIVED");
        assertThat(trace(11, 11)).isEqualTo(" ARRIVED");
    }

    @Test
    void takesEveryKindOfAddress() {
        Tracer tracer = ring.tracer();
        Trace byLid = tracer.trace(new Lid(12), new Lid(14));
        assertThat(tracer.trace(new Guid(0x1000c), new Gid(Gid.DEFAULT_PREFIX, 0x1000e)))
                .isEqualTo(byLid);
        assertThat(tracer.trace(DirectedRoute.of(1, 2, 1), DirectedRoute.of(1, 3, 3, 1)))
                .isEqualTo(byLid);
    }

    @Test
    void givesTheHopsSoFarAndTheReason() {
        String start = "1>switch1[1] 2>switch2[3] ";
        ring.route(2, 13, 255);
        assertThat(trace(11, 13)).isEqualTo(start + "NO_ROUTE");
        ring.route(2, 13, 9);
        assertThat(trace(11, 13)).isEqualTo(start + "NO_ROUTE");
        ring.route(2, 13, 0);
        assertThat(trace(11, 13)).isEqualTo(start + "MISDELIVERED");
        ring.route(2, 13, 1);
        assertThat(trace(11, 13)).isEqualTo(start + "1>host12[1] MISDELIVERED");
        ring.route(2, 13, 3);
        assertThat(trace(11, 13)).isEqualTo(start + "3>switch1[2] LOOP");
        ring.route(2, 13, 4);
        assertThat(ring.tracer().trace(new Lid(11), new Lid(13)))
                .hasToString("from \"host11\" (0x000000000000000b) to LID 13: link not active through port 4 of"
                        + " \"switch2\" (0x0000000000000002), after 2 hops");
        ring.unicast.remove(2);
        assertThat(trace(11, 13)).isEqualTo(start + "NOT_SAVED");
    }

    @Test
    void followsAGroupAlongItsTreeAndNotTheUnicastRoute() {
        assertThat(multicast(11, 14))
                .isEqualTo("1>switch1[1] 2>switch2[3] 2>switch3[3] 2>switch4[3] 1>host14[1] ARRIVED");
        assertThat(multicast(11, 2)).as("a switch that has not joined").isEqualTo("1>switch1[1] NO_ROUTE");
        ring.group(2, 0, 2, 3);
        assertThat(multicast(11, 2)).isEqualTo("1>switch1[1] 2>switch2[3] ARRIVED");
        assertThat(multicast(11, 12)).isEqualTo("1>switch1[1] NO_ROUTE");
        ring.group(5, 2, 3);
        assertThat(multicast(11, 12)).endsWith("2>switch5[3] 2>switch1[3] LOOP");
        ring.multicast.remove(3);
        assertThat(multicast(11, 14)).endsWith("2>switch3[3] NOT_SAVED");
    }

    @Test
    void refusesEndsThatItCannotUse() {
        ring.port(12, 1).lid(Lid.NONE, 0);
        Tracer tracer = ring.tracer();
        Lid host = new Lid(11);
        assertThatThrownBy(() -> tracer.trace(host, new Lid(99))).isInstanceOf(NotFoundException.class);
        assertThatThrownBy(() -> tracer.trace(DirectedRoute.of(1, 1, 1), host)).isInstanceOf(NotFoundException.class);
        assertThatThrownBy(() -> tracer.trace(host, new Guid(0x1000c))).hasMessageContaining("has no LID");
        assertThatIllegalArgumentException().isThrownBy(() -> tracer.trace(host, Plan.GROUP));
        assertThatIllegalArgumentException().isThrownBy(() -> tracer.traceMulticast(host, host, host));
    }

    private String trace(int from, int to) {
        return brief(ring.tracer().trace(new Lid(from), new Lid(to)));
    }

    private String multicast(int from, int to) {
        return brief(ring.tracer().traceMulticast(new Lid(from), new Lid(to), Plan.GROUP));
    }

    static String brief(Trace trace) {
        return trace.hops().stream()
                .map(hop ->
                        hop.exitPort() + ">" + hop.to().name() + "[" + hop.to().port() + "]")
                .collect(Collectors.joining(" ", "", " " + trace.ending()));
    }
}
