package io.ibmad.topology.file;

import static io.ibmad.topology.file.Tokens.grammar;

import io.ibmad.address.Guid;
import io.ibmad.internal.codec.Numbers;
import io.ibmad.link.LinkModes;
import io.ibmad.link.LinkSpeed;
import io.ibmad.link.LinkSpeed.Family;
import io.ibmad.link.LinkWidth;
import io.ibmad.topology.NodeBuilder;
import io.ibmad.topology.PortBuilder;
import io.ibmad.topology.TopologyBuilder;
import io.ibmad.topology.file.Tokens.Kind;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The {@code name=value} lines of a topology file, and the nodes that they lead up to. In ibsim's own files a node has
 * any name and no GUID, and gets the GUID that ibsim would give it.
 */
final class NodeSettings {
    private static final Pattern START =
            grammar("(?:vendid|devid|sysimgguid|(?:switch|h?ca|rt)guids?)\\b|(?:width|speed|extspeed) =");

    /** Old versions of ibnetdiscover put the chassis slot after the value with no {@code #} before it. */
    private static final Pattern AFTER_VALUE = grammar("(?:#|ISR|Line|Spine|SRBD).*");

    private static final Pattern OPTION = grammar("([a-z]) = (\\w++)");

    /** For one kind of node: the last GUID given with {@code =}, and the GUID of the next node that has none. */
    private static final class GuidSequence {
        long base;
        long next;

        GuidSequence(long base) {
            this.base = base;
            next = base;
        }
    }

    private final GuidSequence switches = new GuidSequence(0x200000);
    private final GuidSequence adapters = new GuidSequence(0x100000);
    private final GuidSequence routers = new GuidSequence(0);
    private int vendorId;
    private int deviceId;
    private long systemGuid;
    private @Nullable Guid statedGuid;
    private @Nullable Guid port0Guid;
    private int widthMask;
    private int speedMask;
    private int extendedSpeedMask;

    static boolean isSetting(String line) {
        return START.matcher(line).lookingAt();
    }

    /** Gives the two spellings of one GUID the same key. Other names are taken as they are. */
    static String key(String id) {
        return isGuidId(id) ? id.toUpperCase(Locale.ROOT) : id;
    }

    /** Whether a node's ID is a letter for its type, a dash and its GUID, as in {@code S-b8599f0300001000}. */
    private static boolean isGuidId(String id) {
        return id.length() == 2 + Tokens.GUID_DIGITS
                && "SHRshr".indexOf(id.charAt(0)) >= 0
                && id.charAt(1) == '-'
                && Tokens.isHexGuid(id, 2);
    }

    /** Reads a setting, and returns whether it promises that a node follows. */
    boolean read(String line) {
        Cursor setting = new Cursor(line, "a name, '=' and a number");
        String name = setting.word().toLowerCase(Locale.ROOT);
        boolean relative = setting.skip('+');
        setting.require(relative || setting.skip('='));
        String value = setting.word();
        String portGuid = setting.enclosed('(', ')');
        setting.require(
                portGuid != null
                        ? Tokens.isHexGuid(portGuid, 0)
                        : setting.isAtEnd()
                                || AFTER_VALUE.matcher(setting.rest()).matches());
        switch (name) {
            case "vendid" -> vendorId = Numbers.parse(name, value, 0, 0xffffff);
            case "devid" -> deviceId = Numbers.parse(name, value, 0, 0xffff);
            case "sysimgguid" -> systemGuid = Numbers.parse(name, value);
            case "width" -> widthMask = Numbers.parse(name, value, 1, 31);
            case "speed" -> speedMask = Numbers.parse(name, value, 1, 7);
            case "extspeed" -> extendedSpeedMask = Numbers.parse(name, value, 0, 15);
            default -> readGuid(name, Numbers.parse(name, value), relative, portGuid);
        }
        return name.endsWith("id");
    }

    private void readGuid(String name, long value, boolean relative, @Nullable String portGuid) {
        GuidSequence guids = guids(Kind.parse(name));

        guids.base = relative ? guids.base : value;
        guids.next = guids.base + (relative ? value : 0);
        statedGuid = relative || name.endsWith("s") ? null : new Guid(value);
        port0Guid = portGuid == null ? null : Tokens.guid(portGuid);
    }

    private GuidSequence guids(Kind kind) {
        return switch (kind) {
            case SWITCH -> switches;
            case ADAPTER -> adapters;
            case ROUTER -> routers;
        };
    }

    /** Adds the node that the settings so far describe. */
    NodeBuilder addNode(TopologyBuilder topology, Kind kind, String id, int portCount) {
        boolean named = !isGuidId(id);
        Guid guid = named ? new Guid(guids(kind).next) : Tokens.guid(id.substring(2));
        if (statedGuid != null && !statedGuid.equals(guid)) {
            throw new IllegalArgumentException("the node's GUID is " + guid + " here, but " + statedGuid + " above");
        }
        NodeBuilder node = topology.add(kind.type, guid, portCount)
                .description(named ? id : "")
                .device(vendorId, deviceId)
                .systemGuid(new Guid(systemGuid));
        if (kind == Kind.SWITCH && port0Guid != null) {
            node.port(0).guid(port0Guid);
        }
        for (int number = 1; named && kind != Kind.SWITCH && number <= portCount; number++) {
            node.port(number).guid(new Guid(guid.value() + number));
        }
        guids(kind).next += kind == Kind.SWITCH ? 1 : portCount + 1;
        vendorId = 0;
        deviceId = 0;
        systemGuid = 0;
        statedGuid = null;
        port0Guid = null;
        return node;
    }

    /** Gives a port the best width and speed that ibsim's masks enable: its own options, or else the file's. */
    void applyOptions(String options, PortBuilder port) {
        int widths = widthMask;
        int speeds = speedMask;
        int extendedSpeeds = extendedSpeedMask;
        for (Matcher option = OPTION.matcher(options); option.find(); ) {
            switch (option.group(1).toLowerCase(Locale.ROOT)) {
                case "w" -> widths = Numbers.parse("w", option.group(2), 1, 31);
                case "s" -> speeds = Numbers.parse("s", option.group(2), 0, 7);
                case "e" -> extendedSpeeds = Numbers.parse("e", option.group(2), 0, 15);
                default -> {}
            }
        }
        if ((widths | speeds | extendedSpeeds) != 0) {
            // What is left unsaid is ibsim's default: 4x SDR.
            LinkModes enabled = LinkModes.ofWidths(widths != 0 ? widths : LinkWidth.X4.code())
                    .plusSpeeds(Family.LEGACY, speeds | LinkSpeed.SDR.code())
                    .plusSpeeds(Family.EXTENDED, extendedSpeeds);
            port.width(enabled.widest()).speed(enabled.fastest());
        }
    }
}
