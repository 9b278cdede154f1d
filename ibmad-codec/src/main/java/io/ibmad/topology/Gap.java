package io.ibmad.topology;

import io.ibmad.address.DirectedRoute;
import io.ibmad.address.Guid;
import io.ibmad.failure.IbmadException;

/** Something that a {@link Topology} lacks or cannot vouch for. Each prints as one line. */
public sealed interface Gap {
    /** The port of the topology where the gap is. */
    PortId port();

    /**
     * A port is up, and its peer did not say who it is.
     *
     * @param route leads to the peer, or to the port's own node if no route can be that long
     */
    record UnknownPeer(PortId port, DirectedRoute route, IbmadException cause) implements Gap {
        @Override
        public String toString() {
            return port + " is up, peer unknown. " + cause.getMessage();
        }
    }

    /**
     * A node said who it is, and then left a question unanswered. A node that fell silent has one such gap.
     *
     * @param port the port asked about, or the one that the node was reached at
     */
    record Unanswered(PortId port, DirectedRoute route, IbmadException cause) implements Gap {
        @Override
        public String toString() {
            return port + " is not fully known. " + cause.getMessage();
        }
    }

    /**
     * A second device uses a GUID. If that is a node GUID, the topology holds only the first device, and {@code port}
     * is the neighbour's port that leads to the second; a cable that is moved during discovery looks the same. If it is
     * a port GUID, the topology holds both, and {@code port} is the second.
     *
     * @param first the port of the topology that the second device claims to be
     */
    record DuplicateGuid(PortId port, Guid guid, PortId first) implements Gap {
        @Override
        public String toString() {
            return "GUID " + guid + " is not unique: it is in use at " + first + " and again at " + port + ".";
        }
    }

    /** A gap in the records that a topology was made from: a file, or the subnet administrator's. They do not say why. */
    record Unrecorded(PortId port, Unknown what) implements Gap {
        @Override
        public String toString() {
            return port + " " + what.words() + ". The records that the topology was made from say no more.";
        }
    }

    /** What the records do not tell about a port. */
    enum Unknown {
        /** The port was up, and what it led to is unknown. */
        PEER("is up, peer unknown"),
        /** Whether the port was up is unknown. */
        STATE("was not read, state unknown"),
        /** Some other question about the port or its node went unanswered. */
        DETAILS("is not fully known");

        private final String words;

        Unknown(String words) {
            this.words = words;
        }

        /** What a file says after the port's number. */
        public String words() {
            return words;
        }
    }
}
