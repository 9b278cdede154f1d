package io.ibmad.internal.sim.manager;

import io.ibmad.address.Lid;
import io.ibmad.internal.sim.model.Forwarding;
import io.ibmad.internal.sim.model.MulticastTable;
import io.ibmad.internal.sim.model.Node;
import io.ibmad.internal.sim.model.Port;
import io.ibmad.internal.sim.model.Subnet;
import java.util.Collection;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Programs multicast groups into the switches that the manager reaches. A group's tree is made of the unicast routes
 * from all its members to the first.
 */
final class MulticastTrees {
    private final Subnet subnet;
    private final Manager manager;

    MulticastTrees(Subnet subnet, Manager manager) {
        this.subnet = subnet;
        this.manager = manager;
    }

    /** Replaces all that the tables hold. */
    void program(Collection<Group> groups) {
        tables().forEach(MulticastTable::clear);
        setTop(groups);
        groups.forEach(this::grow);
    }

    /** Replaces the entries of one group. */
    void program(Group group) {
        tables().forEach(table -> table.clear(group.lid()));
        grow(group);
    }

    void setTop(Collection<Group> groups) {
        int top = groups.stream().mapToInt(Group::lid).max().orElse(Lid.LAST_UNICAST.value());
        tables().forEach(table -> table.setTop(top));
    }

    /** Adds the branch of one member. */
    void graft(Group group, Port member) {
        Port root = group.members().keySet().iterator().next();
        Forwarding.exits(member, root.lid()).ifPresent(exits -> {
            includeCable(member, group);
            exits.forEach(exit -> includeCable(exit, group));
        });
    }

    private void grow(Group group) {
        group.members().keySet().forEach(member -> graft(group, member));
    }

    private void includeCable(Port end, Group group) {
        include(end, group);
        include(end.peer(), group);
    }

    private void include(@Nullable Port port, Group group) {
        if (port != null && port.node.isSwitch() && manager.inService().contains(port.endPort())) {
            port.node.multicastTable().set(group.lid(), port.number, true);
        }
    }

    private Stream<MulticastTable> tables() {
        return subnet.switches().stream()
                .filter(node -> manager.inService().contains(node.port(0)))
                .map(Node::multicastTable);
    }
}
