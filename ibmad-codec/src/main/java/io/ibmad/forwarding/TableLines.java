package io.ibmad.forwarding;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ibmad.address.Guid;
import io.ibmad.address.Lid;
import io.ibmad.address.LidPort;
import io.ibmad.internal.codec.Numbers;
import io.ibmad.text.Text;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The entry lines of one printed table, collected between its heading and its count. */
abstract sealed class TableLines {
    /** Every entry starts with a LID in the form {@code 0x001a}. */
    private static final int LID_END = 6;

    final Guid switchGuid;
    final int first;
    final int last;

    /** Whether the table is cut short unless a count of its lines follows. */
    boolean needsFooter = true;

    /** OpenSM gives the range in decimal, and ends with the top LID where the tools count their lines. */
    private final boolean fromOpenSm;

    /** By LID, from the first. */
    private final boolean[] listed;

    private int count;

    private TableLines(Guid switchGuid, String first, String last, Lid highest) {
        this.switchGuid = switchGuid;
        this.first = Numbers.parse("first LID", first, 0, Lid.PERMISSIVE.value());
        this.last = Numbers.parse("last LID", last, 0, highest.value());
        this.fromOpenSm = first.equals("0");
        listed = new boolean[Math.max(0, this.last + 1 - this.first)];
    }

    static boolean isEntry(byte[] line, int from, int to) {
        int afterLid = from + LID_END;
        return afterLid <= to
                && line[from] == '0'
                && (line[from + 1] == 'x' || line[from + 1] == 'X')
                && (afterLid == to || isSpace(line[afterLid]));
    }

    static int skipSpaces(byte[] line, int from, int to) {
        int at = from;
        while (at < to && isSpace(line[at])) {
            at++;
        }
        return at;
    }

    private static boolean isSpace(byte character) {
        return character >= 0 && character <= ' ';
    }

    private static String text(byte[] line, int from, int to) {
        return new String(line, from, to - from, UTF_8).stripTrailing();
    }

    final void add(byte[] line, int from, int to) {
        // What is no digit has the value -1, which makes the whole LID negative.
        int lid = hexDigit(line[from + 2]) << 12
                | hexDigit(line[from + 3]) << 8
                | hexDigit(line[from + 4]) << 4
                | hexDigit(line[from + 5]);
        if (lid < first || lid > last) {
            // This says whether it is no number, or out of range.
            lid = Numbers.parse("LID", text(line, from, from + LID_END), first, last);
        }
        if (listed[lid - first]) {
            throw new IllegalArgumentException("LID " + Numbers.hex(lid, 4) + " is listed twice");
        }
        listed[lid - first] = true;
        count++;
        put(lid, line, from + LID_END, to);
    }

    private static int hexDigit(byte character) {
        return HexFormat.isHexDigit(character) ? HexFormat.fromHexDigit(character) : -1;
    }

    /** Takes what follows the LID on its line. */
    abstract void put(int lid, byte[] line, int from, int to);

    final boolean listsLastLid() {
        return last >= first && listed[last - first];
    }

    final boolean isFromOpenSm() {
        return fromOpenSm;
    }

    final void checkCount(int stated) {
        if (!fromOpenSm && stated != count) {
            throw new IllegalArgumentException(
                    "the table of switch " + switchGuid + " has " + count + " entries, not " + stated);
        }
    }

    /** Lines such as {@code 0x0001 015 : (Switch portguid ...)}. What follows the port says nothing about routing. */
    static final class Unicast extends TableLines {
        private static final int LIDS_PER_BLOCK = 64;
        private static final int PORT_DIGITS = 3;

        private final byte[] exitPorts;

        Unicast(Guid switchGuid, String first, String last) {
            super(switchGuid, first, last, Lid.LAST_UNICAST);
            exitPorts = new byte[Math.max(0, this.last + 1 - this.first)];
            Arrays.fill(exitPorts, (byte) UnicastTable.NO_ROUTE);
        }

        @Override
        void put(int lid, byte[] line, int from, int to) {
            int start = skipSpaces(line, from, to);
            int end = start;
            int port = 0;
            for (; end < to && line[end] >= '0' && line[end] <= '9'; end++) {
                port = 10 * port + line[end] - '0';
            }
            if (end == start || end - start > PORT_DIGITS || (end < to && !isSpace(line[end]))) {
                throw new IllegalArgumentException(
                        "'" + Text.excerpt(text(line, start, to)) + "' does not start with a port number");
            }
            exitPorts[lid - first] = (byte) Numbers.checkRange("port", port, 0, UnicastTable.NO_ROUTE);
        }

        UnicastTable table() {
            // The C tools never read the top LID when it is alone in its block. If it is missing then, its entry is
            // unknown, and it may well have a route.
            boolean topUnread = last % LIDS_PER_BLOCK == 0 && last >= first && !listsLastLid() && !isFromOpenSm();
            int aboveTop = isFromOpenSm() ? UnicastTable.NO_ROUTE : UnicastTable.UNKNOWN;
            return new UnicastTable(
                    switchGuid, first, topUnread ? Arrays.copyOf(exitPorts, last - first) : exitPorts, last, aboveTop);
        }
    }

    /**
     * Lines such as {@code 0x0001 : 015 : 02 : yes} or {@code 0x0002 : UNREACHABLE}, one for every LID in turn. Nothing
     * marks their end, so the LIDs after the last are unknown.
     */
    static final class Fdbs extends TableLines {
        private static final Pattern ENTRY =
                Pattern.compile("\\s*:\\s*(?:UNREACHABLE|(\\d{1,3})\\s*:.*)", Pattern.CASE_INSENSITIVE);

        private final ByteArrayOutputStream exitPorts = new ByteArrayOutputStream();

        Fdbs(Guid switchGuid) {
            super(switchGuid, "0", Lid.LAST_UNICAST.toString(), Lid.LAST_UNICAST);
            needsFooter = false;
        }

        @Override
        void put(int lid, byte[] line, int from, int to) {
            String rest = text(line, from, to);
            Matcher entry = ENTRY.matcher(rest);
            if (!entry.matches()) {
                throw new IllegalArgumentException(
                        "'" + Text.excerpt(rest.strip()) + "' gives neither a port nor UNREACHABLE");
            }
            if (lid == 1 && exitPorts.size() == 0) {
                exitPorts.write(UnicastTable.NO_ROUTE);
            }
            if (lid != exitPorts.size()) {
                throw new IllegalArgumentException(
                        "LID " + Numbers.hex(Math.max(1, exitPorts.size()), 4) + " should come next");
            }
            int port = entry.group(1) == null ? UnicastTable.NO_ROUTE : Integer.parseInt(entry.group(1));
            exitPorts.write(Numbers.checkRange("port", port, 0, UnicastTable.NO_ROUTE));
        }

        UnicastTable table() {
            byte[] ports = exitPorts.toByteArray();
            return new UnicastTable(switchGuid, 0, ports, Math.max(0, ports.length - 1), UnicastTable.UNKNOWN);
        }
    }

    /** Lines with an {@code x} in the column of each port, or with four hex digits for each 16 ports. */
    static final class Multicast extends TableLines {
        private static final Pattern MASKS = Pattern.compile("(\\p{XDigit}{4}){1,16}");
        private static final int PORT_ZERO_COLUMN = 6;

        private final Map<Lid, BitSet> masks = new HashMap<>();

        Multicast(Guid switchGuid, String first, String last) {
            super(switchGuid, first, last, Lid.PERMISSIVE);
        }

        @Override
        void put(int lid, byte[] line, int from, int to) {
            String rest = text(line, from, to);
            String text = rest.strip();
            BitSet ports = MASKS.matcher(text).matches() ? fromMasks(text) : fromColumns(rest);
            if (!ports.isEmpty()) {
                masks.put(new Lid(lid), ports);
            }
        }

        private static BitSet fromMasks(String text) {
            long[] words = new long[4];
            for (int position = 0; position < text.length() / 4; position++) {
                long mask = HexFormat.fromHexDigits(text, 4 * position, 4 * position + 4);
                words[position / 4] |= mask << (16 * (position % 4));
            }
            return BitSet.valueOf(words);
        }

        private static BitSet fromColumns(String text) {
            BitSet ports = new BitSet();
            for (int column = 0; column < text.length(); column++) {
                char mark = Character.toLowerCase(text.charAt(column));
                int offset = column - PORT_ZERO_COLUMN;
                if (mark == 'x' && offset >= 0 && offset % 2 == 0) {
                    ports.set(Numbers.checkRange("port", offset / 2, 0, LidPort.MAX_PORT));
                } else if (mark != ' ') {
                    throw new IllegalArgumentException(
                            "the entry is neither a port mask nor marks in the ports' columns;"
                                    + " if its spacing was changed, save the table again with -n");
                }
            }
            return ports;
        }

        MulticastTable table() {
            return new MulticastTable(switchGuid, first, last, masks);
        }
    }
}
