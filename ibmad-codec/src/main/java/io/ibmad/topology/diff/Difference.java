package io.ibmad.topology.diff;

import io.ibmad.topology.Link;
import io.ibmad.topology.Node;
import io.ibmad.topology.Topology;
import java.util.List;

/**
 * One way in which a fabric is not as expected. Each prints as one line. Components named {@code expected} belong to
 * the expected topology, and those named {@code actual} to the other.
 */
public sealed interface Difference {
    /**
     * Compares two topologies. One cause gives one difference: the cables of a missing node, and the nodes that only it
     * led to, are not listed again. LIDs, names and order do not count, nor does a link that became wider or faster, a
     * SHARP aggregation node, or what lies behind a port at which the expected topology has a gap.
     */
    static List<Difference> between(Topology expected, Topology actual) {
        return new TopologyComparison(expected, actual).differences();
    }

    /**
     * A node is gone, and the ports that led to it are down or lead elsewhere.
     *
     * @param behind the nodes that could be reached only through it
     */
    record NodeMissing(Node expected, List<Node> behind) implements Difference {
        /** Copies the list. */
        public NodeMissing {
            behind = List.copyOf(behind);
        }

        @Override
        public String toString() {
            return "Node missing: " + describe(expected, behind);
        }
    }

    /**
     * A node was not found, but a port that should lead to it is up or could not be read.
     *
     * @param behind the nodes that could be reached only through it
     */
    record NodeSilent(Node expected, List<Node> behind) implements Difference {
        /** Copies the list. */
        public NodeSilent {
            behind = List.copyOf(behind);
        }

        @Override
        public String toString() {
            return "Node silent: " + describe(expected, behind);
        }
    }

    /**
     * A node is new.
     *
     * @param behind the new nodes that can be reached only through it
     */
    record NodeAdded(Node actual, List<Node> behind) implements Difference {
        /** Copies the list. */
        public NodeAdded {
            behind = List.copyOf(behind);
        }

        @Override
        public String toString() {
            return "Node added: " + describe(actual, behind);
        }
    }

    /** A node of the same type with another GUID has taken a node's place. */
    record NodeReplaced(Node expected, Node actual) implements Difference {
        @Override
        public String toString() {
            return "Node replaced: " + expected + " by " + actual;
        }
    }

    /** A cable is gone, and both its nodes are still there. */
    record CableMissing(Link expected) implements Difference {
        @Override
        public String toString() {
            return "Cable missing: " + expected;
        }
    }

    /** Both nodes of a cable are there, and one of its ports is up or could not be read, but nothing came across. */
    record CableSilent(Link expected) implements Difference {
        @Override
        public String toString() {
            return "Cable silent: " + expected;
        }
    }

    /** There is a new cable between two expected nodes. */
    record CableAdded(Link actual) implements Difference {
        @Override
        public String toString() {
            return "Cable added: " + actual;
        }
    }

    /** One end of a cable is in another port, or both are in other ports of the same two nodes. */
    record CableMoved(Link expected, Link actual) implements Difference {
        @Override
        public String toString() {
            return "Cable moved: " + expected + " is now " + actual;
        }
    }

    /** A link has fewer lanes than it should. */
    record LinkNarrower(Link expected, Link actual) implements Difference {
        @Override
        public String toString() {
            return "Link narrower: " + actual + " is " + actual.width().orElseThrow() + ", not "
                    + expected.width().orElseThrow();
        }
    }

    /** A link's lanes are slower than they should be. */
    record LinkSlower(Link expected, Link actual) implements Difference {
        @Override
        public String toString() {
            return "Link slower: " + actual + " is " + actual.speed().orElseThrow() + ", not "
                    + expected.speed().orElseThrow();
        }
    }

    private static String describe(Node node, List<Node> behind) {
        String place = node.ports().stream()
                .flatMap(port -> port.peer().stream())
                .filter(peer -> peer.node() != node && !behind.contains(peer.node()))
                .findFirst()
                .map(peer -> " at " + peer)
                .orElse("");
        return node + place + (behind.isEmpty() ? "" : ", with " + behind.size() + " more behind it");
    }
}
