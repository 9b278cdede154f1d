package io.ibmad.monitor;

import io.ibmad.address.Guid;
import java.util.Optional;

/**
 * Something that a person would act on. One cause gives one incident, however many {@linkplain MonitorEvent ports} feel
 * it, so most wait for the discovery that follows. Each prints as a sentence for a log.
 */
public sealed interface Incident {
    /** A cable's link went down this often, and is up again. A host's reboot looks the same. */
    record CableFlapped(Endpoint port, Endpoint peer, long times) implements Incident {
        @Override
        public String toString() {
            return "The cable from " + port + " to " + peer + " flapped " + (times == 1 ? "once." : times + " times.");
        }
    }

    /** LinkDownedCounter is saturated at an end of a cable, so the lack of a {@link CableFlapped} proves nothing. */
    record FlapsUncounted(Endpoint port, Endpoint peer) implements Incident {
        @Override
        public String toString() {
            return "The cable from " + port + " to " + peer
                    + " may flap unnoticed until its full LinkDownedCounter is reset.";
        }
    }

    /** A cable that had a link, or is expected, has none, and no lost switch explains that. A plan may name a peer that was never seen. */
    record CableDown(Endpoint port, Optional<Endpoint> peer) implements Incident {
        @Override
        public String toString() {
            return "The cable from " + port + peer.map(far -> " to " + far).orElse("") + " is down.";
        }
    }

    /** A link runs narrower or slower than its ends allow, and carries this many bytes a second. */
    record LinkDegraded(Endpoint port, Endpoint peer, long capacity) implements Incident {
        @Override
        public String toString() {
            return "The link from " + port + " to " + peer + " is degraded to " + Math.round(capacity * Byte.SIZE / 1e9)
                    + " Gb/s.";
        }
    }

    /** Neither discovery nor the sweep reaches a switch. */
    record SwitchLost(Guid guid, String name) implements Incident {
        @Override
        public String toString() {
            return "Switch \"" + name + "\" (" + guid + ") is lost.";
        }
    }

    /** A switch has started again: its links fell, and its counters began anew. */
    record SwitchRebooted(Guid guid, String name) implements Incident {
        @Override
        public String toString() {
            return "Switch \"" + name + "\" (" + guid + ") has rebooted.";
        }
    }

    /** The master subnet manager is at another port. An end is empty if no master answered then. */
    record MasterChanged(Optional<Endpoint> from, Optional<Endpoint> to) implements Incident {
        @Override
        public String toString() {
            return to.map(port -> "The master subnet manager is now at " + port)
                            .orElse("No master subnet manager answers")
                    + from.map(port -> ". It was at " + port + ".").orElse(".");
        }
    }
}
