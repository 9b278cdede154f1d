package io.ibmad.internal.survey;

import io.ibmad.address.DirectedRoute;
import io.ibmad.address.Lid;
import io.ibmad.failure.IbmadException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What has been shown about who owns some addresses. This is the one rule of identity: a reading is dropped only if its
 * address is shown to lead elsewhere. If nothing is shown, it is kept and marked as unconfirmed.
 */
public final class Owners {
    private final Set<Addressee> confirmed = new HashSet<>();
    private final Map<Addressee, IbmadException> displaced = new HashMap<>();

    /** The LIDs that end ports were found to have moved to, which shows that those have left their former owners. */
    private final Map<Lid, Addressee> taken = new HashMap<>();

    /** Knows nothing yet. */
    public Owners() {}

    /** Whether the end port was shown to be at its address, and never shown not to be. */
    public boolean isConfirmed(Addressee port) {
        return confirmed.contains(port) && !displaced.containsKey(port);
    }

    /** Why what was read at the end port's address must be dropped, or null if it stands. */
    public @Nullable IbmadException refusal(Addressee port) {
        Addressee taker = taken.isEmpty() || knows(port) ? null : taken.get(port.lid());
        if (taker != null) {
            displace(port, "LID " + port.lid() + " now belongs to " + taker.id());
        }
        return displaced.get(port);
    }

    boolean knows(Addressee port) {
        return confirmed.contains(port) || displaced.containsKey(port);
    }

    void confirm(Addressee port) {
        confirmed.add(port);
    }

    void move(Addressee port, Lid found) {
        displace(port, "it now has LID " + found + " instead of " + port.lid());
        taken.put(found, port);
    }

    void displace(Addressee port, String problem) {
        displaced.putIfAbsent(
                port,
                port.unreachable(
                        problem, "Discover the fabric again, and look for a duplicate LID if that does not help"));
    }

    void cutOff(Addressee port, DirectedRoute lastHop) {
        displaced.putIfAbsent(
                port,
                port.unreachable(
                        "the switch before it, at route " + lastHop + ", does not answer either",
                        "Discover the fabric again, which may find another route"));
    }

    /** Adds the refusals of an earlier look. Its confirmations say nothing about what was read after it. */
    public Owners keepingRefusalsOf(Owners earlier) {
        displaced.putAll(earlier.displaced);
        taken.putAll(earlier.taken);
        return this;
    }
}
