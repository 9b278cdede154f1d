package io.ibmad.oracles.capture;

import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.Fabric;
import io.ibmad.address.Lid;
import io.ibmad.attribute.Attribute;
import io.ibmad.capture.CaptureReader;
import io.ibmad.capture.CapturedMad;
import io.ibmad.mad.Mad;
import io.ibmad.mad.MadHeader;
import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.Method;
import io.ibmad.oracles.support.Command;
import io.ibmad.pma.Counter;
import io.ibmad.pma.PortCounters;
import io.ibmad.sa.record.NodeRecord;
import io.ibmad.smp.NodeInfo;
import io.ibmad.smp.PortInfo;
import io.ibmad.testkit.SimulatedFabric;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WiresharkTest {
    private static final List<String> FIELDS = List.of(
            "lrh.slid",
            "lrh.dlid",
            "mad.mgmtclass",
            "mad.method",
            "mad.transactionid",
            "mad.attributeid",
            "nodeinfo.nodeguid",
            "portinfo.lid",
            "portcounters.symbolerrorcounter");

    private final SimulatedFabric sim = SimulatedFabric.fatTree(8);

    @TempDir
    Path directory;

    @Test
    void readsTheValuesThatWeDecode() {
        Path file = directory.resolve("sweep.pcap");
        sim.node(2).port(1).setCounter(Counter.SYMBOL_ERRORS, 4321);
        try (Fabric fabric = Fabric.builder().mKey(77).capture(file).open(sim.port())) {
            fabric.discover();
            fabric.performance().get(PortCounters.TYPE, new Lid(2), 1);
        }
        List<String> ours = new ArrayList<>();
        CaptureReader.read(file, message -> ours.add(row(message)));

        List<String> theirs = tshark(file, "infiniband", FIELDS).stream()
                .map(WiresharkTest::inDecimal)
                .toList();

        assertThat(theirs).hasSize(2 * (int) sim.log().count()).isEqualTo(ours);
        assertThat(theirs.getLast()).endsWith(",4321");
        assertThat(tshark(file, "_ws.malformed || infiniband.smplid.mkey != 0", List.of("lrh.slid")))
                .isEmpty();
    }

    @Test
    void seesATableAsItsSegments() {
        Path file = directory.resolve("table.pcap");
        try (Fabric fabric = Fabric.builder().capture(file).open(sim.port())) {
            fabric.raw()
                    .call(
                            fabric.localPort().smLid(),
                            Mad.request(ManagementClass.ADMINISTRATION, Method.GET_TABLE, NodeRecord.TYPE.id(), 0));
        }
        int data = 112 * sim.nodes().size();
        int segments = Math.ceilDiv(data, 200);

        List<String> rows = tshark(
                        file,
                        "infiniband.mad.method == 0x92",
                        List.of("rmpp.rmppflags", "rmpp.segmentnumber", "rmpp.payloadlength"))
                .stream()
                .map(WiresharkTest::inDecimal)
                .toList();

        assertThat(rows)
                .hasSize(segments)
                .startsWith("3,1," + (data + 20 * segments), "1,2,0")
                .endsWith("5," + segments + "," + (data - 200 * (segments - 1) + 20));
    }

    private static String row(CapturedMad message) {
        MadHeader header = message.mad().header();
        Attribute<?> attribute = message.attributes().getFirst();
        return String.join(
                ",",
                message.envelope().source().toString(),
                message.envelope().destination().toString(),
                String.valueOf(header.managementClass()),
                String.valueOf(header.method().code()),
                Long.toUnsignedString(header.transactionId()),
                String.valueOf(header.attributeId()),
                attribute instanceof NodeInfo node
                        ? Long.toUnsignedString(node.nodeGuid().value())
                        : "",
                attribute instanceof PortInfo port ? port.lid().toString() : "",
                attribute instanceof PortCounters counters ? String.valueOf(counters.symbolErrors()) : "");
    }

    private static String inDecimal(String row) {
        return String.join(
                ",",
                Arrays.stream(row.split("\t", -1))
                        .map(value ->
                                value.startsWith("0x") ? new BigInteger(value.substring(2), 16).toString() : value)
                        .toList());
    }

    private static List<String> tshark(Path file, String filter, List<String> fields) {
        String[] arguments = Stream.concat(
                        Stream.of("-n", "-r", file.toString(), "-Y", filter, "-Tfields"),
                        fields.stream().map(field -> "-einfiniband." + field))
                .toArray(String[]::new);
        return Command.tool("tshark", arguments).run().output().lines().toList();
    }
}
