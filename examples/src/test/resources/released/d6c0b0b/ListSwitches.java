package io.ibmad.examples;

import io.ibmad.Fabric;
import io.ibmad.sa.SaQuery;
import io.ibmad.sa.record.NodeRecord;
import io.ibmad.smp.NodeInfo;
import io.ibmad.smp.NodeType;
import io.ibmad.text.Text;

/** Asks the subnet administrator for its records of all switches. */
final class ListSwitches {
    void main(String[] args) {
        try (Fabric fabric = Arguments.of(args).openFabric()) {
            SaQuery<NodeRecord> switches =
                    SaQuery.of(NodeRecord.TYPE).where(NodeRecord.field(NodeInfo.NODE_TYPE), NodeType.SWITCH.code());
            for (NodeRecord record : fabric.administration().getTable(switches)) {
                IO.println("LID " + record.lid() + ": "
                        + Text.printable(record.description().text()));
            }
        }
    }
}
