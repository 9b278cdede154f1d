package io.ibmad.topology;

import io.ibmad.internal.register.SwitchChip;
import java.util.Optional;

/** Turns a switch's port numbers into the labels on its front panel, and back. */
final class FrontPanel {
    private FrontPanel() {}

    static Optional<String> label(Port port) {
        Node node = port.node();
        SwitchChip chip = SwitchChip.of(node.deviceId());
        if (!node.isSwitch() || chip.tellsLabels() || port.number() == 0 || isInsideDirector(port)) {
            return Optional.empty();
        }
        // A switch that is set up for split cables has two numbers for each port. Its labels always name the half, so
        // that a label is never another port's number.
        boolean splits = node.portCount() >= 2 * chip.unsplitPorts;
        int position = (port.number() - 1) / (splits ? 2 : 1);
        if (position >= chip.unsplitPorts) {
            return Optional.empty();
        }
        return Optional.of((position / chip.portsInCage + 1)
                + (chip.portsInCage > 1 ? "/" + (position % chip.portsInCage + 1) : "")
                + (splits ? "/" + (port.number() - 2 * position) : ""));
    }

    /** The port with this number or label. ibdiagnet and the switch's own shell put {@code 1/} before a label. */
    static Optional<Port> port(Node node, String text) {
        if (text.indexOf('/') < 0) {
            return node.ports().stream()
                    .filter(port -> Integer.toString(port.number()).equals(text))
                    .findFirst();
        }
        return labelled(node, text)
                .or(() -> text.startsWith("1/") ? labelled(node, text.substring(2)) : Optional.empty());
    }

    private static Optional<Port> labelled(Node node, String label) {
        return node.ports().stream()
                .filter(port -> label(port).filter(label::equals).isPresent())
                .findFirst();
    }

    private static boolean isInsideDirector(Port port) {
        return isSpineChip(port.node())
                || port.peer().map(Port::node).filter(FrontPanel::isSpineChip).isPresent();
    }

    private static boolean isSpineChip(Node node) {
        return node.chip().filter(chip -> chip.startsWith("S")).isPresent();
    }
}
