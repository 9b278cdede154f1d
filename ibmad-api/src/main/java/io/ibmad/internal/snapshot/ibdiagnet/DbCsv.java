package io.ibmad.internal.snapshot.ibdiagnet;

import io.ibmad.address.PKey;
import io.ibmad.attribute.AttributeBuilder;
import io.ibmad.failure.NotFoundException;
import io.ibmad.file.TextFile;
import io.ibmad.internal.snapshot.Address;
import io.ibmad.internal.snapshot.Answer;
import io.ibmad.internal.snapshot.Answers;
import io.ibmad.internal.snapshot.Contents;
import io.ibmad.internal.snapshot.Question;
import io.ibmad.internal.wording.Words;
import io.ibmad.mad.ClassPortInfo;
import io.ibmad.mad.ManagementClass;
import io.ibmad.pma.PmaAttribute;
import io.ibmad.pma.PmaCapability;
import io.ibmad.pma.PortCounters;
import io.ibmad.smp.NodeInfo;
import io.ibmad.smp.SmpAttribute;
import io.ibmad.smp.SwitchInfo;
import io.ibmad.smp.table.PKeyBlock;
import io.ibmad.topology.Node;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import io.ibmad.transport.Source;
import io.ibmad.vendor.GeneralInfo;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Turns the decoded values of ibdiagnet's db_csv back into the answers that they came from. */
public final class DbCsv {
    private static final int LONGEST_BANNER = 200;
    private static final Pattern DATE =
            Pattern.compile("(\\d{4}-\\d\\d-\\d\\d) (\\d\\d:\\d\\d:\\d\\d) \\S+ ([+-]\\d\\d)(\\d\\d)");

    private static final String WIDE_TRAFFIC =
            "PortXmitDataExtended PortRcvDataExtended PortXmitPktsExtended PortRcvPktsExtended";

    /** The file lacks an agent's capabilities. One is claimed only if all its columns have a value, lest any read as 0. */
    private static final Map<PmaCapability, String> CAPABILITIES = Map.of(
            PmaCapability.EXTENDED_WIDTH,
            WIDE_TRAFFIC + " PortUnicastXmitPkts PortUnicastRcvPkts PortMulticastXmitPkts PortMulticastRcvPkts",
            PmaCapability.EXTENDED_WIDTH_NO_IETF,
            WIDE_TRAFFIC,
            PmaCapability.XMIT_WAIT,
            "PortXmitWait",
            PmaCapability.EXTENDED_ERRORS,
            "SymbolErrorCounterExt",
            PmaCapability.QP1_DROPPED,
            "QP1DroppedExt");

    private final Tables tables;
    private final Topology topology;
    private final Answers answers = new Answers();
    private final Set<Port> counted = new HashSet<>();
    private final Map<Port, Map<Integer, PKey>> pKeys = new LinkedHashMap<>();
    private Optional<Instant> time = Optional.empty();

    private DbCsv(Tables tables) {
        this.tables = tables;
        this.topology = DbCsvTopology.read(tables);
    }

    /** Whether the text looks like a db_csv file. */
    public static boolean isOne(TextFile file) {
        return file.lines().limit(LONGEST_BANNER).anyMatch(Tables::isBoundary);
    }

    /** Reads the file, or throws a {@link io.ibmad.failure.FileFormatException} that names the line. */
    public static Contents read(TextFile file) {
        Tables tables = new Tables(file);
        for (String needed : List.of("NODES", "PORTS")) {
            if (!tables.has(needed)) {
                throw file.problem(0, "it has no table " + needed + ", or that is empty", "Give ibdiagnet2.db_csv");
            }
        }
        return new DbCsv(tables).contents(file.toString());
    }

    private Contents contents(String name) {
        topology.nodes().forEach(this::addNode);
        tables.forEach("RUN_INFO", row -> time = timeOf(row.text("Date")));
        tables.forEach(
                "EXTENDED_PORT_INFO",
                row -> addSmp(
                        port(row),
                        port(row).number(),
                        row.fill(Columns.MELLANOX_PORT).build()));
        tables.forEach(
                "SM_INFO",
                row -> addSmp(port(row), 0, row.fillAll(Columns.MANAGER).build()));
        tables.forEach("NODES_INFO", this::addFirmware);
        tables.forEach("PKEY", this::addPKey);
        pKeys.forEach(this::addPKeyTable);
        tables.forEach("PM_INFO", this::addCounters);
        List<Port> uncounted = topology.ports().stream()
                .filter(port -> tables.has("PM_INFO") && port.isUp() && !counted.contains(port))
                .toList();
        uncounted.forEach(port -> answers.put(
                new Address.EndPort(port.endPort().id()),
                Question.theRest(1, ManagementClass.PERFORMANCE.code()),
                Answer.of(
                        0,
                        new NotFoundException(
                                "get the counters of",
                                port.node().toString(),
                                "ibdiagnet did not read all of them",
                                ""))));
        return new Contents(
                new Source(Source.Kind.IBDIAGNET, name, time, false),
                Contents.localPortOf(topology),
                tables.has("PM_INFO") ? List.of(0L) : List.of(),
                uncounted.isEmpty()
                        ? List.of()
                        : List.of("The counters of " + Words.count(uncounted.size(), "port") + " could not be read."),
                topology,
                answers);
    }

    private static Optional<Instant> timeOf(String text) {
        Matcher date = DATE.matcher(text);
        try {
            return date.matches()
                    ? Optional.of(OffsetDateTime.parse(date.replaceFirst("$1T$2$3:$4"))
                            .toInstant())
                    : Optional.empty();
        } catch (DateTimeParseException _) {
            throw new IllegalArgumentException("there is no such time as " + text);
        }
    }

    private void addNode(Node node) {
        answers.putDescription(node);
        for (Port end : node.endPorts()) {
            end.guid().ifPresent(guid -> {
                AttributeBuilder<NodeInfo> info =
                        node.nodeInfo().orElseThrow().toBuilder().set(NodeInfo.PORT_GUID, guid.value());
                addSmp(end, 0, (node.isSwitch() ? info : info.set(NodeInfo.LOCAL_PORT_NUM, end.number())).build());
            });
            node.switchInfo().ifPresent(info -> addSmp(end, 0, info));
        }
        Stream.concat(node.endPorts().stream(), node.ports().stream())
                .forEach(port -> port.portInfo().ifPresent(info -> addSmp(port, port.number(), info)));
    }

    private void addFirmware(Row row) {
        GeneralInfo info = row.fill(Columns.FIRMWARE)
                .set(GeneralInfo.SHORT_FIRMWARE, version(row, "FWInfo"))
                .set(GeneralInfo.SOFTWARE, version(row, "SWInfo"))
                .set(GeneralInfo.PSID, row.text("FWInfo_PSID").replace("N/A", ""))
                .build();
        if (Columns.FIRMWARE.occurIn(row)) {
            topology.node(row.node())
                    .orElseThrow(() -> unknown(row.node()))
                    .endPorts()
                    .forEach(end -> answers.put(end, Question.ONCE, GeneralInfo.CLASS, info.requestFor(0), 0, info));
        }
    }

    private static long version(Row row, String part) {
        return Stream.of("_Major", "_Minor", "_SubMinor")
                .mapToLong(column -> row.find(part + column).orElse(0) & 0xff)
                .reduce(0, (higher, lower) -> higher << Byte.SIZE | lower);
    }

    private void addPKey(Row row) {
        Port port = port(row);
        int index = row.number("BlockNum", 2047) * PKeyBlock.ENTRIES + row.number("Index", PKeyBlock.ENTRIES - 1);
        PKey key = new PKey(row.number("PKey", 0xffff) | row.number("Membership", 1) << 15);
        pKeys.computeIfAbsent(port, _ -> new HashMap<>()).put(index, key);
    }

    /** The file lists only the entries that are in use. */
    private void addPKeyTable(Port port, Map<Integer, PKey> used) {
        boolean external = port.endPort() != port;
        int size = external
                ? port.node()
                        .switchInfo()
                        .map(SwitchInfo::partitionEnforcementCap)
                        .orElse(0)
                : port.node().nodeInfo().orElseThrow().partitionCap();
        for (int first = 0; first < size; first += PKeyBlock.ENTRIES) {
            List<PKey> keys = IntStream.range(first, first + PKeyBlock.ENTRIES)
                    .mapToObj(index -> used.getOrDefault(index, new PKey(0)))
                    .toList();
            addSmp(
                    port,
                    PKeyBlock.modifier(external ? port.number() : 0, first / PKeyBlock.ENTRIES),
                    PKeyBlock.of(keys));
        }
    }

    private void addCounters(Row row) {
        Port port = port(row);
        List<String> mandatory = Columns.COUNTERS.fields().keySet().stream()
                .filter(column -> !CAPABILITIES.containsValue(column))
                .toList();
        mandatory.forEach(row::text);
        if (mandatory.stream().anyMatch(column -> row.find(column).isEmpty())) {
            return;
        }
        counted.add(port);
        AttributeBuilder<ClassPortInfo> agent = ClassPortInfo.TYPE.builder();
        CAPABILITIES.forEach((capability, columns) -> {
            if (Stream.of(columns.split(" ", -1))
                    .allMatch(column -> row.find(column).isPresent())) {
                agent.set(capability.mask(), agent.build().get(capability.mask()) | capability.bit());
            }
        });
        answers.put(
                port,
                1,
                ManagementClass.PERFORMANCE,
                ClassPortInfo.TYPE.builder().build(),
                0,
                agent.build());
        long dropped = row.find("QP1DroppedExt").orElse(0);
        addPma(
                port,
                row.fill(Columns.COUNTERS)
                        .set(PortCounters.QP1_DROPPED, dropped < 0 ? 0xffff : Math.min(dropped, 0xffff)));
        addPmaIfAny(port, row, Columns.EXTENDED_COUNTERS);
        addPmaIfAny(port, row, Columns.RCV_DETAILS);
        addPmaIfAny(port, row, Columns.XMIT_DETAILS);
    }

    private <A extends PmaAttribute<A>> void addPmaIfAny(Port port, Row row, Columns<A> columns) {
        if (columns.occurIn(row)) {
            addPma(port, row.fill(columns));
        }
    }

    private <A extends PmaAttribute<A>> void addPma(Port port, AttributeBuilder<A> counters) {
        A blank = counters.build();
        byte[] bytes = blank.encode();
        PortCounters.PORT_SELECT.set(bytes, 0, port.number());
        answers.put(
                port,
                1,
                ManagementClass.PERFORMANCE,
                blank.requestFor(port.number()),
                0,
                blank.type().decode(bytes));
    }

    private void addSmp(Port port, int modifier, SmpAttribute<?> value) {
        answers.put(
                port, Question.ONCE, ManagementClass.SUBNET_DIRECTED, value.requestFor(port.number()), modifier, value);
    }

    private Port port(Row row) {
        return topology.port(row.port()).orElseThrow(() -> unknown(row.port()));
    }

    private static IllegalArgumentException unknown(Object nodeOrPort) {
        return new IllegalArgumentException("the table NODES does not have " + nodeOrPort);
    }
}
