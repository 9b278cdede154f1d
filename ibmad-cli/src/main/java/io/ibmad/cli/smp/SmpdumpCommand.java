package io.ibmad.cli.smp;

import io.ibmad.Fabric;
import io.ibmad.address.DirectedRoute;
import io.ibmad.address.NodeAddress;
import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.attribute.Layout;
import io.ibmad.cli.json.Json;
import io.ibmad.cli.support.ExitStatus;
import io.ibmad.cli.support.FabricTool;
import io.ibmad.cli.support.Given;
import io.ibmad.cli.support.KeyDisplay;
import io.ibmad.cli.support.NodeAddressing;
import io.ibmad.internal.codec.Numbers;
import io.ibmad.mad.SmpHeader;
import io.ibmad.notice.Notice;
import io.ibmad.smp.NodeDescription;
import io.ibmad.smp.PortInfo;
import io.ibmad.smp.SmInfo;
import io.ibmad.smp.SmpAttribute;
import io.ibmad.text.Text;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Map;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Shows the bytes of any subnet management attribute. */
@Command(name = "smpdump", description = "Show the bytes of any attribute of a node.")
public final class SmpdumpCommand extends FabricTool {
    /** The notice of a bad M_Key quotes the key that was tried. */
    private static final Map<Integer, Field<?>> KEYS = Map.of(
            PortInfo.TYPE.id(), PortInfo.M_KEY, SmInfo.TYPE.id(), SmInfo.SM_KEY, Notice.TYPE.id(), Notice.DATA_DETAILS);

    private static final int DIGITS_PER_GROUP = 4;
    private static final int DIGITS_PER_LINE = 32;

    @Mixin
    private NodeAddressing addressing = new NodeAddressing();

    @Mixin
    private KeyDisplay keys = new KeyDisplay();

    @Option(
            names = {"-s", "--string"},
            description = "Show the bytes as text.")
    private boolean asText;

    @Parameters(index = "0", paramLabel = "ADDRESS", description = "The node.")
    private String address = "";

    @Parameters(index = "1", paramLabel = "ATTRIBUTE", description = "The attribute ID, such as 0x15.")
    private String attribute = "";

    @Parameters(index = "2", arity = "0..1", paramLabel = "MODIFIER", description = "The modifier (default: 0).")
    private String modifier = "0";

    @Override
    public Integer call() {
        Given<NodeAddress> given = addressing.node(address);
        int id = Numbers.parse("attribute ID", attribute, 0, 0xffff);
        int selection = (int) Unsigned32.parse("modifier", modifier);
        byte[] data;
        NodeAddress node;
        try (Fabric fabric = open()) {
            node = given.in(fabric);
            data = fabric.subnet().get(Opaque.type(id), node, selection).encode();
        }
        String digits = keys.shown() ? HexFormat.of().formatHex(data) : hideKey(id, data);
        if (json()) {
            printJson(Json.object("attribute", id, "modifier", Integer.toUnsignedLong(selection), "data", digits));
            return ExitStatus.OK;
        }
        if (asText) {
            out().println(Text.printable(NodeDescription.TYPE.decode(data).text()));
        } else {
            printGroups(digits);
        }
        if (node instanceof DirectedRoute) {
            // The C tool shows the status word whenever a bit is set, and a good directed reply has its direction bit.
            out().println("SMP status: 0x8000");
        }
        return ExitStatus.OK;
    }

    /** Zeroes the attribute's key, if it has one, and returns its hex digits with an x for each of the key's. */
    static String hideKey(int id, byte[] data) {
        StringBuilder digits = new StringBuilder(HexFormat.of().formatHex(data));
        Field<?> key = KEYS.get(id);
        if (key != null) {
            int start = key.offset() / Byte.SIZE;
            int end = start + key.width() / Byte.SIZE;
            if (IntStream.range(start, end).anyMatch(index -> data[index] != 0)) {
                digits.replace(2 * start, 2 * end, "xx".repeat(end - start));
                Arrays.fill(data, start, end, (byte) 0);
            }
        }
        return digits.toString();
    }

    private void printGroups(CharSequence digits) {
        for (int end = DIGITS_PER_GROUP; end <= digits.length(); end += DIGITS_PER_GROUP) {
            out().append(digits, end - DIGITS_PER_GROUP, end).append(end % DIGITS_PER_LINE == 0 ? '\n' : ' ');
        }
    }

    /** An attribute of which only the ID is known. */
    private static final class Opaque extends SmpAttribute<Opaque> {
        private final int id;

        private Opaque(int id, byte[] bytes) {
            super(bytes);
            this.id = id;
        }

        static AttributeType<Opaque> type(int id) {
            return new Layout<Opaque>()
                    .type("attribute " + Numbers.hex(id, 4), id, SmpHeader.DATA_SIZE, bytes -> new Opaque(id, bytes));
        }

        @Override
        public AttributeType<Opaque> type() {
            return type(id);
        }
    }
}
