package io.ibmad.ping;

import io.ibmad.Fabric;
import io.ibmad.Responder;
import io.ibmad.address.Lid;
import io.ibmad.address.PortAddress;
import io.ibmad.failure.MadStatus;
import io.ibmad.failure.MadStatusException;
import io.ibmad.failure.MadTimeoutException;
import io.ibmad.internal.codec.Numbers;
import io.ibmad.mad.Mad;
import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.Method;
import io.ibmad.vendor.Pong;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Set;

/** Pings other hosts, and answers their pings. Unlike a switch's agents, the server is a program that must be running. */
public final class Ping {
    private final Fabric fabric;
    private final ManagementClass pingClass;

    /** Speaks as {@code ibping} does by default. */
    public Ping(Fabric fabric) {
        this(fabric, Pong.CLASS.oui());
    }

    /** Speaks under another OUI, so that several servers can share a host. */
    public Ping(Fabric fabric, int oui) {
        this.fabric = fabric;
        pingClass = new ManagementClass(
                Pong.CLASS.code(), Pong.CLASS.version(), Numbers.checkRange("OUI", oui, 1, 0xffffff));
    }

    /**
     * Sends one ping, with no retry to hide a loss.
     *
     * @throws MadTimeoutException if no answer comes within the fabric's timeout
     * @throws MadStatusException if the host is up but runs no server
     */
    public Echo send(PortAddress host) {
        Lid lid = fabric.administration().lid(host);
        Mad request = Mad.request(pingClass, Method.GET, Pong.TYPE.id(), 0);
        long start = fabric.clock().nanos();
        Mad response = fabric.raw().callOnce(lid, request);
        Duration roundTrip = Duration.ofNanos(fabric.clock().nanos() - start);
        MadStatus status = response.header().status();
        if (!status.equals(MadStatus.OK)) {
            throw new MadStatusException(
                    status, "ping", "LID " + lid, "it answered with status " + status, "Start ibping -S on that host");
        }
        return new Echo(response.data(Pong.TYPE).hostName(), roundTrip);
    }

    /** Answers pings with a name of at most 215 bytes, until the responder or the fabric is closed. */
    public Responder serve(String hostName) {
        byte[] name = hostName.getBytes(StandardCharsets.UTF_8);
        // The C client reads up to a NUL.
        Numbers.checkRange("host name length", name.length, 0, Pong.TYPE.size() - 1);
        return fabric.raw()
                .serve(
                        pingClass,
                        Set.of(Method.GET),
                        (request, _) -> request.response(MadStatus.OK).withData(name));
    }
}
