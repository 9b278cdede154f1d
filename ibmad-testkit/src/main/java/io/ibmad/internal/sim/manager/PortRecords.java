package io.ibmad.internal.sim.manager;

import io.ibmad.address.Lid;
import io.ibmad.internal.sim.agent.Attributes;
import io.ibmad.internal.sim.model.Node;
import io.ibmad.internal.sim.model.Port;
import io.ibmad.sa.record.GuidInfoRecord;
import io.ibmad.sa.record.LftRecord;
import io.ibmad.sa.record.LinkRecord;
import io.ibmad.sa.record.MftRecord;
import io.ibmad.sa.record.NodeRecord;
import io.ibmad.sa.record.PKeyTableRecord;
import io.ibmad.sa.record.PortInfoRecord;
import io.ibmad.sa.record.SlToVlRecord;
import io.ibmad.sa.record.SmInfoRecord;
import io.ibmad.sa.record.SwitchInfoRecord;
import io.ibmad.sa.record.VlArbitrationRecord;
import io.ibmad.smp.PortInfo;
import io.ibmad.smp.SmInfo;
import io.ibmad.smp.table.LinearForwardingBlock;
import io.ibmad.smp.table.MulticastForwardingBlock;
import io.ibmad.smp.table.PKeyBlock;
import io.ibmad.smp.table.VlArbitrationBlock;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The administrator's records that start with the LID of an end port, for one such port. */
record PortRecords(Port port) {
    Stream<NodeRecord> node() {
        return Stream.of(NodeRecord.of(lid(), Attributes.nodeInfo(port), Attributes.description(port.node)));
    }

    Stream<PortInfoRecord> portInfos(boolean trusted) {
        return port.served().stream().map(each -> {
            PortInfo info = Attributes.portInfo(each, port.number);
            return PortInfoRecord.of(
                    lid(),
                    each.number,
                    trusted ? info : info.toBuilder().set(PortInfo.M_KEY, 0).build());
        });
    }

    Stream<SwitchInfoRecord> switchInfo() {
        return asSwitch().map(node -> SwitchInfoRecord.of(lid(), Attributes.switchInfo(node)));
    }

    Stream<SmInfoRecord> smInfo(Managers managers, long visibleKey) {
        return !managers.runAt(port)
                ? Stream.empty()
                : Stream.of(SmInfoRecord.of(
                        lid(),
                        managers.info(port).toBuilder()
                                .set(SmInfo.SM_KEY, visibleKey)
                                .build()));
    }

    Stream<GuidInfoRecord> guidInfo() {
        return Stream.of(GuidInfoRecord.of(lid(), 0, Attributes.guidInfo(port)));
    }

    Stream<LinkRecord> links() {
        return port.served().stream()
                .flatMap(from -> Stream.ofNullable(from.link())
                        .map(to -> LinkRecord.TYPE
                                .builder()
                                .set(LinkRecord.FROM_LID, port.lid())
                                .set(LinkRecord.FROM_PORT, from.number)
                                .set(LinkRecord.TO_PORT, to.number)
                                .set(LinkRecord.TO_LID, to.endPort().lid())
                                .build()));
    }

    Stream<PKeyTableRecord> pKeyTables() {
        return up().flatMap(each -> range(Math.ceilDiv(Attributes.keyCapacity(each), PKeyBlock.ENTRIES))
                .map(block -> PKeyTableRecord.of(lid(), block, each.number, Attributes.pKeys(each, block))));
    }

    Stream<SlToVlRecord> slToVlTables() {
        return up().flatMap(output -> (port.node.isSwitch() ? up().map(input -> input.number) : Stream.of(0))
                .map(input -> SlToVlRecord.of(
                        lid(), input, output.number, Attributes.slToVl(port.node, input, output.number))));
    }

    Stream<VlArbitrationRecord> arbitrationTables() {
        return up().filter(Attributes::hasArbiter)
                .flatMap(each -> Stream.of(VlArbitrationBlock.FIRST_LOW_BLOCK, VlArbitrationBlock.FIRST_HIGH_BLOCK)
                        .map(block -> VlArbitrationRecord.of(
                                lid(), each.number, block, Attributes.arbitration(each, block))));
    }

    Stream<LftRecord> linearTable() {
        return asSwitch()
                .flatMap(node -> range(node.linearTable().top() / LinearForwardingBlock.ENTRIES + 1)
                        .map(block -> LftRecord.of(lid(), block, Attributes.linearBlock(node, block))));
    }

    Stream<MftRecord> multicastTable() {
        int first = Lid.FIRST_MULTICAST.value();
        int lids = MulticastForwardingBlock.ENTRIES;
        int ports = MulticastForwardingBlock.PORTS_PER_MASK;
        return asSwitch()
                .flatMap(node -> range(Math.ceilDiv(node.multicastTable().top() + 1 - first, lids))
                        .flatMap(block -> range(node.portCount() / ports + 1)
                                .map(position -> MftRecord.of(
                                        lid(),
                                        position,
                                        block,
                                        Attributes.multicastBlock(node, first + block * lids, position * ports)))));
    }

    private Lid lid() {
        return new Lid(port.lid());
    }

    private Stream<Node> asSwitch() {
        return Stream.of(port.node).filter(Node::isSwitch);
    }

    private Stream<Port> up() {
        return port.served().stream().filter(each -> each.state().isUp());
    }

    private static Stream<Integer> range(int count) {
        return IntStream.range(0, count).boxed();
    }
}
