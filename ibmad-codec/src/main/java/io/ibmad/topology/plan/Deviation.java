package io.ibmad.topology.plan;

import io.ibmad.text.Text;
import io.ibmad.topology.Port;
import java.util.List;

/**
 * One item on a technician's list. Its texts are single lines, safe to print.
 *
 * @param summary what to do, or what is wrong
 * @param details a line for each cable, if there are several; steps are in the order in which to take them
 * @param ports where it is, in the actual topology; empty if no port concerned is in the fabric
 * @param cables the rows of the plan that it covers, none of which is in another item; empty for a saved topology
 */
public record Deviation(Kind kind, String summary, List<String> details, List<Port> ports, List<PlannedCable> cables) {
    /** What is wrong. */
    public enum Kind {
        /** A cable leads somewhere else. */
        MISCABLED,
        /** There is no link where one should be. */
        CABLE_MISSING,
        /** A host or switch is not in the fabric. */
        DEVICE_MISSING,
        /** The plan is at fault: a name fits several ports or none of a switch's, or a port has two cables. */
        UNCLEAR,
        /** It may be right or wrong, because a node did not answer or has no name. */
        UNVERIFIED,
        /** Any other difference from a saved topology, such as a new node or a slower link. */
        CHANGED
    }

    /** Copies the lists, and makes the texts printable. */
    public Deviation {
        summary = Text.printable(summary);
        details = details.stream().map(Text::printable).toList();
        ports = List.copyOf(ports);
        cables = List.copyOf(cables);
    }

    /** Prints the summary, and the details indented below it. */
    @Override
    public String toString() {
        return details.isEmpty() ? summary : summary + "\n  " + String.join("\n  ", details);
    }
}
