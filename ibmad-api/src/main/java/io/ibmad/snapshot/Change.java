package io.ibmad.snapshot;

import static java.util.stream.Collectors.joining;

import io.ibmad.address.LidRange;
import io.ibmad.internal.wording.Words;
import io.ibmad.monitor.CounterDelta;
import io.ibmad.phy.BitErrorRate;
import io.ibmad.phy.BitErrors;
import io.ibmad.phy.CableModule;
import io.ibmad.pma.Counter;
import io.ibmad.text.Text;
import io.ibmad.topology.Link;
import io.ibmad.topology.Node;
import io.ibmad.topology.Port;
import io.ibmad.topology.diff.Difference;
import io.ibmad.vendor.Version;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** One way in which a fabric differs from what it was. Its nodes and ports are the later ones. Each prints as one line. */
public sealed interface Change {
    /** A node or cable came, went or moved, or a link became narrower or slower. */
    record Cabling(Difference difference) implements Change {
        @Override
        public String toString() {
            return difference.toString();
        }
    }

    /** A link became wider or faster. */
    record LinkImproved(Link earlier, Link link) implements Change {
        @Override
        public String toString() {
            return "Link improved: " + link.first() + " to " + link.second() + ", from " + mode(earlier) + " to "
                    + mode(link);
        }

        private static String mode(Link link) {
            return link.width().map(Object::toString).orElse("?") + " "
                    + link.speed().map(Object::toString).orElse("?");
        }
    }

    /** An end port has other LIDs. */
    record LidChanged(Port port, LidRange earlier) implements Change {
        @Override
        public String toString() {
            return "LID changed: " + port + ", from " + words(earlier) + " to " + words(port.lids());
        }

        private static String words(LidRange lids) {
            return lids.isEmpty() ? "none" : lids.toString();
        }
    }

    /** A node runs other firmware. */
    record FirmwareChanged(Node node, Version earlier, Version later) implements Change {
        @Override
        public String toString() {
            return "Firmware changed: " + node + ", from " + earlier + " to " + later;
        }
    }

    /** The cable or transceiver in a port has another serial number. A cable is reported at one of its ends. */
    record CableReplaced(Port port, CableModule earlier, CableModule later) implements Change {
        @Override
        public String toString() {
            return "Cable replaced: " + port + ", from serial number " + Text.printable(earlier.serialNumber()) + " to "
                    + Text.printable(later.serialNumber());
        }
    }

    /** The master subnet manager is another. Each list has one port, unless there was no master, or several. */
    record MasterChanged(List<Port> earlier, List<Port> later) implements Change {
        /** Copies the lists. */
        public MasterChanged {
            earlier = List.copyOf(earlier);
            later = List.copyOf(later);
        }

        @Override
        public String toString() {
            return "Master subnet manager changed: from " + words(earlier) + " to " + words(later);
        }

        private static String words(List<Port> masters) {
            return masters.isEmpty()
                    ? "none"
                    : masters.stream().map(Port::toString).collect(joining(" and "));
        }
    }

    /**
     * Switches send to some ports by another exit. A destination is followed by its identity, so a new LID alone
     * changes no route.
     *
     * @param changed the entries of all forwarding tables that differ
     * @param compared the entries for destinations that are in both fabrics
     * @param switches those with a changed entry
     */
    record RoutesChanged(long changed, long compared, List<Node> switches) implements Change {
        /** Copies the list. */
        public RoutesChanged {
            switches = List.copyOf(switches);
        }

        @Override
        public String toString() {
            return "Routes changed: " + Words.number(changed) + " of " + Words.number(compared) + ", at "
                    + Words.count(switches.size(), "switch");
        }
    }

    /** Error counters of a port grew. After a reset, or once a counter is saturated, only the least growth is known. */
    record ErrorsGrew(Port port, Map<Counter, CounterDelta> growth) implements Change {
        /** Copies the map, in the order of the counters. */
        public ErrorsGrew {
            growth = Collections.unmodifiableMap(new TreeMap<>(growth));
        }

        @Override
        public String toString() {
            return "Errors grew: " + port
                    + growth.entrySet().stream()
                            .map(counter -> counter.getKey().specName() + " " + words(counter.getValue()))
                            .collect(joining(", ", ": ", ""));
        }

        private static String words(CounterDelta delta) {
            return "+" + Words.number(delta.lowerBound().orElse(0))
                    + switch (delta) {
                        case CounterDelta.Reset _ -> " or more (reset)";
                        case CounterDelta.Saturated _ -> " or more (saturated)";
                        default -> "";
                    };
        }
    }

    /**
     * A port's bit error rate has been over ten times what it was, before or after error correction.
     *
     * @param earlier the errors up to the earlier reading
     * @param since those after it, or after they were cleared
     */
    record BitErrorsGrew(Port port, BitErrors earlier, BitErrors since) implements Change {
        @Override
        public String toString() {
            return "BER grew: " + port + ": "
                    + Stream.of(
                                    stage("raw", Optional.of(earlier.raw()), Optional.of(since.raw())),
                                    stage("effective", earlier.effective(), since.effective()),
                                    stage("symbol", earlier.symbol(), since.symbol()))
                            .flatMap(Optional::stream)
                            .collect(joining(", "));
        }

        private static Optional<String> stage(String name, Optional<BitErrorRate> then, Optional<BitErrorRate> now) {
            return then.flatMap(old -> now.map(rate ->
                    name + " " + BitErrorRate.format(old.value()) + " to " + BitErrorRate.format(rate.value())));
        }
    }

    /** The counters of these ports were reset, by a tool or a restart, so errors may have been lost. */
    record CountersReset(List<Port> ports) implements Change {
        /** Copies the list. */
        public CountersReset {
            ports = List.copyOf(ports);
        }

        @Override
        public String toString() {
            return "Counters reset: " + ports.getFirst()
                    + (ports.size() == 1 ? "" : " and " + Words.count(ports.size() - 1, "other port"));
        }
    }
}
