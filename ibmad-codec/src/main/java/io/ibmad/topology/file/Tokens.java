package io.ibmad.topology.file;

import io.ibmad.address.Guid;
import io.ibmad.address.Lid;
import io.ibmad.link.LinkSpeed;
import io.ibmad.link.LinkWidth;
import io.ibmad.smp.NodeType;
import io.ibmad.text.Text;
import io.ibmad.topology.Node;
import io.ibmad.topology.PortBuilder;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The words that the formats of {@code ibnetdiscover} share. */
final class Tokens {
    /** A pattern for an active width, such as {@code 4x}. */
    static final String WIDTH = "(?<width>(?:12|[1248])x|\\?\\?)";

    /** A pattern for an active speed, such as {@code HDR}. It admits speeds newer than this library. */
    static final String SPEED = "(?<speed>FDR10|[A-Z]DR|\\?\\?\\?)";

    static final int GUID_DIGITS = 16;

    /** How each format names a type of node. */
    enum Kind {
        SWITCH(NodeType.SWITCH, "Switch", "S-", "SW", "Switch"),
        ADAPTER(NodeType.CHANNEL_ADAPTER, "Ca", "H-", "CA", "Ca"),
        ROUTER(NodeType.ROUTER, "Rt", "R-", "RT", "Router");

        @SuppressWarnings("ImmutableEnumChecker") // a record
        final NodeType type;

        final String header;
        final String idPrefix;
        final String inReport;
        final String inList;

        Kind(NodeType type, String header, String idPrefix, String inReport, String inList) {
            this.type = type;
            this.header = header;
            this.idPrefix = idPrefix;
            this.inReport = inReport;
            this.inList = inList;
        }

        static Kind of(Node node) {
            return node.isSwitch() ? SWITCH : node.type().equals(NodeType.ROUTER) ? ROUTER : ADAPTER;
        }

        /** Reads any of the words for a type, old ones such as {@code Hca} included. */
        static Kind parse(String word) {
            return switch (Character.toUpperCase(word.charAt(0))) {
                case 'S' -> SWITCH;
                case 'R' -> ROUTER;
                default -> ADAPTER;
            };
        }
    }

    private Tokens() {}

    /** Compiles a pattern that ignores letter case, and in which a space stands for any white space or none. */
    static Pattern grammar(String pattern) {
        return Pattern.compile(pattern.replace(" ", "\\s*+"), Pattern.CASE_INSENSITIVE | Pattern.DOTALL);
    }

    /** Matches all of the text, or says what was expected. */
    static Matcher expect(Pattern pattern, String text, String expected) {
        Matcher matcher = pattern.matcher(text);
        if (!matcher.matches()) {
            throw unexpected(text, expected);
        }
        return matcher;
    }

    static IllegalArgumentException unexpected(String text, String expected) {
        return new IllegalArgumentException("expected " + expected + ", but found '" + Text.excerpt(text) + "'");
    }

    /** Whether the text from this index on is a GUID's 1 to 16 hex digits. */
    static boolean isHexGuid(String text, int from) {
        for (int at = from; at < text.length(); at++) {
            if (!HexFormat.isHexDigit(text.charAt(at))) {
                return false;
            }
        }
        return text.length() > from && text.length() - from <= GUID_DIGITS;
    }

    static Guid guid(String hexDigits) {
        return new Guid(HexFormat.fromHexDigitsToLong(hexDigits));
    }

    static Lid lid(String digits) {
        return new Lid(Integer.parseInt(digits));
    }

    static String hexDigits(Guid guid) {
        return HexFormat.of().toHexDigits(guid.value());
    }

    /** A link's width and speed, where they are known. */
    record Rate(Optional<LinkWidth> width, Optional<LinkSpeed> speed) {

        /** Reads what {@link #WIDTH} and {@link #SPEED} matched. */
        static Rate of(Matcher tokens) {
            return new Rate(
                    named(LinkWidth.KNOWN, tokens.group("width")), named(LinkSpeed.KNOWN, tokens.group("speed")));
        }

        private static <T> Optional<T> named(List<T> known, @Nullable String name) {
            return known.stream()
                    .filter(value -> value.toString().equalsIgnoreCase(name))
                    .findAny();
        }

        void applyTo(PortBuilder port) {
            width.ifPresent(port::width);
            speed.ifPresent(port::speed);
        }
    }

    /** Prints width and speed, with question marks for what is not known. */
    static String rate(Optional<LinkWidth> width, String separator, Optional<LinkSpeed> speed) {
        LinkWidth lanes = width.orElse(LinkWidth.NONE);
        LinkSpeed laneSpeed = speed.orElse(LinkSpeed.NONE);
        return (lanes.isKnown() ? lanes.toString() : "??")
                + separator
                + (laneSpeed.isKnown() ? laneSpeed.toString() : "???");
    }
}
