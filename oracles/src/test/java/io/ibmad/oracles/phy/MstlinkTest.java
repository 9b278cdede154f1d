package io.ibmad.oracles.phy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.ibmad.cli.Main;
import io.ibmad.internal.register.Access;
import io.ibmad.internal.register.Ppcnt;
import io.ibmad.internal.register.Pphcr;
import io.ibmad.internal.register.Registers;
import io.ibmad.link.LinkSpeed;
import io.ibmad.link.LinkWidth;
import io.ibmad.mad.MadHeader;
import io.ibmad.oracles.support.Command;
import io.ibmad.oracles.support.Result;
import io.ibmad.oracles.support.Tools;
import io.ibmad.testkit.CableFault;
import io.ibmad.testkit.IbsimServer;
import io.ibmad.testkit.MadFault;
import io.ibmad.testkit.PhysicalFault;
import io.ibmad.testkit.SentMad;
import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.testkit.SimulatedNode;
import io.ibmad.testkit.SimulatedPort;
import io.ibmad.testkit.device.DeviceProfile;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs NVIDIA's mstlink and {@code ibmad phy} on one simulated port, and compares what they ask and print. */
class MstlinkTest {
    private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?([eE]-\\d+)?");

    /** Each of mstlink's rows of numbers, with ours. */
    private static final Map<String, String> NUMBERS = Map.of(
            "Raw Physical Errors Per Lane", "Raw errors by lane",
            "Effective Physical Errors", "Effective errors",
            "Symbol Errors", "Symbol errors",
            "Transfer Distance [m]", "Length (m)",
            "Temperature [C]", "Temperature (C)",
            "Rx Power Current [dBm]", "RX power (dBm)",
            "Tx Power Current [dBm]", "TX power (dBm)",
            "Bias Current [mA]", "Bias (mA)");

    /** It has grown since mstlink 4.31, which leaves stray memory after a register's end. */
    private static final int OLD_PPHCR_SIZE = 80;

    @TempDir
    Path directory;

    private SimulatedFabric sim;
    private IbsimServer server;

    @AfterEach
    void stop() {
        if (server != null) {
            server.close();
        }
    }

    /** Cables a host to a port of a switch, with errors in both directions that differ by lane. */
    private void start(String generation, int ports, int number) {
        Mstflint.file("mstlink");
        Tools.require("ibsim-run");
        sim = SimulatedFabric.builder()
                .devices(DeviceProfile.of(LinkSpeed.parse(generation)))
                .addAdapter("local")
                .addAdapter("host")
                .addSwitch("leaf", ports)
                .cable("local", 1, "leaf", 1)
                .cable("host", 1, "leaf", number)
                .realTime()
                .build();
        SimulatedPort socket = sim.node("leaf").port(number);
        SimulatedPort host = sim.node("host").port(1);
        if (ports >= (generation.equals("HDR") ? 80 : 128) && !generation.equals("XDR")) {
            sim.set(CableFault.degraded(host, LinkWidth.X2));
        }
        for (SimulatedPort end : List.of(socket, host)) {
            sim.set(PhysicalFault.noise(end, 1.3e-4));
            sim.set(PhysicalFault.dyingLaser(end, end.equals(host) ? 0 : 1));
            holdCountsStill(end.node());
        }
        sim.set(PhysicalFault.hotModule(socket, 83));
        server = IbsimServer.start(sim);
    }

    /** Has a node repeat its first answer about each group of counts, so that both programs see the same. */
    private void holdCountsStill(SimulatedNode node) {
        Map<String, byte[]> first = new HashMap<>();
        sim.set(MadFault.rewritten(reply -> {
                    byte[] held = first.computeIfAbsent(HexFormat.of().formatHex(reply, 32, 44), _ -> reply.clone());
                    System.arraycopy(held, Access.OFFSET, reply, Access.OFFSET, Access.BLOCK_SIZE);
                    return reply;
                })
                .at(node)
                .matching(sent -> sent.attributeId() == Access.ATTRIBUTE_ID
                        && MadHeader.ATTRIBUTE_MODIFIER.get(sent.bytes(), 0) == Ppcnt.ID));
    }

    /** The rows that mstlink prints, by their titles. */
    private Map<String, String> mstlink(String node, String options) {
        String[] words = ("-d lid-" + sim.node(node).lid().value() + " " + options).split(" +", -1);
        Result result = Command.of(Mstflint.file("mstlink"), words)
                .in(directory)
                .with(server.environment())
                .run();
        return rows(result.out() + result.err(), " *: ");
    }

    /** The first column of {@code ibmad phy}, by the titles of its rows. */
    private Map<String, String> phy(String node, int port) {
        StringWriter out = new StringWriter();
        Main.run(sim.host(), new PrintWriter(out), new PrintWriter(out), "phy", node, "" + port);
        return rows(out.toString(), " {2,}");
    }

    private static Map<String, String> rows(String output, String separator) {
        Map<String, String> rows = new LinkedHashMap<>();
        output.replaceAll("\033\\[\\d+m", "")
                .lines()
                .map(line -> line.split(separator, -1))
                .filter(cells -> cells.length > 1)
                .forEach(cells -> rows.putIfAbsent(cells[0], cells[1].strip()));
        assertThat(rows).as(output).hasSizeGreaterThan(2);
        return rows;
    }

    private static double[] numbers(String text) {
        return NUMBER.matcher(text.replace("..", " "))
                .results()
                .map(MatchResult::group)
                .mapToDouble(Double::parseDouble)
                .toArray();
    }

    /** Takes the log's requests for the first block of a known register, as far as that register reaches. */
    private Set<String> takeRequestsTo(String node) {
        Set<String> requests = new TreeSet<>();
        for (SentMad sent : sim.log().mads()) {
            byte[] mad = sent.bytes();
            if (sent.attributeId() == Access.ATTRIBUTE_ID
                    && sent.to().lid().equals(sim.node(node).lid())) {
                Registers.ALL.stream()
                        .filter(register -> register.isSelectedBy(mad))
                        .forEach(register -> requests.add(register.type() + ": "
                                + HexFormat.of().formatHex(mad, 0, 4)
                                + HexFormat.of()
                                        .formatHex(
                                                mad,
                                                16,
                                                Access.OFFSET
                                                        + (register.equals(Pphcr.ACCESS)
                                                                ? OLD_PPHCR_SIZE
                                                                : register.type()
                                                                        .size()))));
            }
        }
        sim.log().clear();
        return requests;
    }

    @ParameterizedTest
    @CsvSource({
        "HDR, 40, 7, host, , ",
        "NDR, 64, 7, host, , ",
        "HDR, 40, 7, leaf, 7, 7",
        "HDR, 80, 14, leaf, 7/2, 7/2",
        "NDR, 64, 36, leaf, 18/2, 18/2",
        "NDR, 128, 8, leaf, 2/2/2, 2/2/2",
        "NDR, 128, 5, leaf, 2/1, 2/1/1",
        "XDR, 144, 20, leaf, 10/2, 10/2"
    })
    void bothAskAndPrintTheSame(
            String generation, int ports, int number, String node, String mstlinkPort, String label) {
        start(generation, ports, number);

        Map<String, String> theirs = mstlink(
                node, (label == null ? "" : "-p " + mstlinkPort) + " -c -m --rx_fec_histogram --show_histogram");
        Set<String> theirRequests = takeRequestsTo(node);
        Map<String, String> ours = phy(node, label == null ? 1 : number);

        if (label != null) {
            assertThat(ours).containsEntry("Label", label);
        }
        assertThat(ours)
                .containsEntry(
                        "Link", theirs.get("Width") + " " + theirs.get("Speed").replace("IB-", ""))
                .containsEntry(
                        "Diagnosis", theirs.get("Recommendation") + " (opcode " + theirs.get("Status Opcode") + ")")
                .containsEntry("Vendor", theirs.get("Vendor Name"))
                .containsEntry("Part number", theirs.get("Vendor Part Number"))
                .containsEntry("Serial number", theirs.get("Vendor Serial Number"));
        assertThat(ours.get("FEC"))
                .isEqualTo(theirs.get("FEC").replaceAll(".*(\\(\\d+,\\d+\\)).*", "RS$1")
                        + (theirs.get("FEC").contains("PLR") ? "+PLR" : ""));
        NUMBERS.forEach((their, our) -> assertThat(numbers(ours.get(our)))
                .as(our)
                .isNotEmpty()
                .containsExactly(numbers(theirs.get(their)), within(0.0051)));
        assertThat(numbers(ours.get("Supply (V)")))
                .containsExactly(DoubleStream.of(numbers(theirs.get("Voltage [mV]")))
                        .map(millivolts -> millivolts / 1000)
                        .toArray());
        Map.of("Raw Physical BER", "Raw BER", "Effective Physical BER", "Effective BER", "Symbol BER", "Symbol BER")
                .forEach((their, our) ->
                        assertThat(ours.get(our)).startsWith(theirs.get(their).replace('E', 'e') + " "));
        for (int bin = 0; bin < 16; bin++) {
            assertThat(theirs.get("Bin " + bin))
                    .matches("\\[" + bin + "]\\s+" + ours.get("Codewords with " + bin + " wrong"));
        }

        Set<String> ourRequests = takeRequestsTo(node);
        assertThat(requestsFor("PPCNT|PPHCR|PMLP|PDDR (?!link down)", ourRequests))
                .hasSize(8)
                .isSubsetOf(theirRequests);
        // mstlink stops at the local port that it wants, and we ask them all.
        assertThat(ourRequests).containsAll(requestsFor("PLIB", theirRequests));
        assertThat(theirRequests).containsAll(generation.equals("XDR") ? requestsFor("PLLP", ourRequests) : List.of());
    }

    @Test
    void bothSeeTheSamePcieLink() {
        start("NDR", 64, 7);
        sim.set(PhysicalFault.badPcieSlot(sim.node("host"), 8, 4));
        assertThat(mstlink("host", "--port_type PCIE"))
                .containsEntry("Link Speed Active (Enabled)", "16G-Gen 4 (32G-Gen 5)")
                .containsEntry("Link Width Active (Enabled)", "8X (16X)");
        Set<String> theirRequests = takeRequestsTo("host");

        assertThat(phy("host", 1)).containsEntry("PCIe", "x8 Gen4 instead of x16 Gen5 !");
        assertThat(requestsFor("MPEIN", takeRequestsTo("host"))).hasSize(1).isSubsetOf(theirRequests);
    }

    @Test
    void bothSeeWhyTheLinkWentDown() throws IOException {
        start("NDR", 64, 7);
        sim.node("host").reboot();
        sim.subnetManager().sweep();
        assertThat(collected("down_blame")).isEqualTo("Remote_phy");
        Set<String> theirRequests = takeRequestsTo("leaf");
        assertThat(phy("leaf", 7)).containsEntry("Last went down", "reset, caused by the other end");
        assertThat(requestsFor("PDDR link down", takeRequestsTo("leaf")))
                .hasSize(1)
                .isSubsetOf(theirRequests);

        sim.set(CableFault.pulled(sim.node("host").port(1)));
        assertThat(collected("local_reason_opcode")).isEqualTo("Cable_was_unplugged");
        assertThat(phy("leaf", 7)).containsEntry("Last went down", "cable unplugged");
    }

    /** A column of the file in which mstlink collects all that it knows of the leaf's port 7. */
    private String collected(String column) throws IOException {
        Path file = directory.resolve(column + ".csv");
        mstlink("leaf", "-p 4/1 --amber_collect " + file.getFileName());
        List<String> lines = Files.readAllLines(file);
        return lines.get(1)
                .split(",", -1)[List.of(lines.getFirst().split(",", -1)).indexOf(column)];
    }

    private static List<String> requestsFor(String registers, Set<String> requests) {
        return requests.stream()
                .filter(request -> request.matches("(" + registers + ").*"))
                .toList();
    }
}
