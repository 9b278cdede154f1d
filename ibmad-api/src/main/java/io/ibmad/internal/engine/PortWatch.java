package io.ibmad.internal.engine;

import io.ibmad.failure.IbmadException;
import io.ibmad.transport.LocalPort;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Looks at the local port while requests time out. The device raises no event when its link fails, and the link may be
 * back before a request's last attempt has ended. Without this, every node would seem to have been silent.
 */
final class PortWatch {
    /**
     * How many looks at the port are remembered: two for each attempt of a request that has the most attempts allowed.
     */
    private static final int MOST_LOOKS = 256;

    private record Look(long at, LocalPort port) {}

    private final Supplier<LocalPort> port;
    private final long periodNanos;
    private final Deque<Look> looks = new ArrayDeque<>();

    PortWatch(Supplier<LocalPort> port, Settings settings) {
        this.port = port;
        this.periodNanos = settings.timeout().toNanos() / 2;
    }

    /** Why the port cannot carry a request now, or null if it can. Reading the port is slow, so it is not done each time. */
    @Nullable
    IbmadException fault(Request request, long now) {
        if (looks.isEmpty() || now - looks.getFirst().at >= periodNanos) {
            looks.addFirst(new Look(now, port.get()));
            if (looks.size() > MOST_LOOKS) {
                looks.removeLast();
            }
        }
        return Targets.obstacle(looks.getFirst().port, request.target);
    }

    /** Why the port could not carry a request at some time since its first attempt, or null if no such time was seen. */
    @Nullable
    IbmadException faultDuring(Request request) {
        for (Look look : looks) {
            if (look.at < request.firstSentAt()) {
                break;
            }
            IbmadException fault = Targets.obstacle(look.port, request.target);
            if (fault != null) {
                return fault;
            }
        }
        return null;
    }
}
