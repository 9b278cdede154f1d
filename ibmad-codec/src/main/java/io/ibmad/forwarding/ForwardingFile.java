package io.ibmad.forwarding;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ibmad.address.Guid;
import io.ibmad.failure.FileFormatException;
import io.ibmad.file.TextFile;
import io.ibmad.internal.codec.SimulatedMark;
import io.ibmad.internal.text.ByteLines;
import io.ibmad.internal.text.TextInput;
import io.ibmad.text.Text;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads forwarding tables from the output of {@code ibroute} and {@code dump_fts}, with any of their flags, and from
 * OpenSM's {@code opensm-lfts.dump} and the {@code .fdbs} files of OpenSM and ibdiagnet. Text between tables is
 * skipped; a table that is damaged or cut short is an error. One that reaches its top LID is whole, even if the tool
 * then failed.
 *
 * <p>Some LIDs are {@link UnicastTable#UNKNOWN}:
 *
 * <ul>
 *   <li>those after the last line of a table in an {@code .fdbs} file, where nothing marks a table's end;
 *   <li>those outside the range in a tool's heading, since the tool may have been given a range;
 *   <li>an unlisted top LID that is a multiple of 64, because the C tools never read it.
 * </ul>
 *
 * <p>A file may unpack to 16 GiB, and all tables together may hold 2<sup>28</sup> entries.
 */
public final class ForwardingFile {
    /** The most unicast entries in all tables together: those of 5,461 switches that each route every LID. */
    public static final int MAX_ENTRIES = 1 << 28;

    /** A line with its destination's name has about 80 bytes, so this is nearly what {@link #MAX_ENTRIES} take. */
    private static final long MAX_FILE_SIZE = 16L << 30;

    // The match is reluctant because the description, which follows the GUID, can hold anything.
    private static final Pattern HEADING = Pattern.compile(
            "(unicast|multicast)\\s+m?lids\\s+\\[(\\w+)-(\\w+)]\\s+of\\s+switch\\s.*?guid\\s+(0x\\p{XDigit}{16})\\b",
            Pattern.CASE_INSENSITIVE);
    private static final Pattern FDBS_HEADING =
            Pattern.compile("\\w*dump_ucast_routes:\\s+switch\\s+(0x\\p{XDigit}{16})", Pattern.CASE_INSENSITIVE);
    private static final Pattern TOOL_ERROR =
            Pattern.compile("SubnGet\\(|(\\S+\\s+)?iberror:", Pattern.CASE_INSENSITIVE);
    private static final Pattern FOOTER =
            Pattern.compile("(\\d{1,9})\\s+(?:valid\\s+)?m?lids\\s+dumped", Pattern.CASE_INSENSITIVE);
    private static final Pattern LABELS_OR_NOISE = Pattern.compile(
            "|#.*|ibwarn:.*|lid\\s+out\\b.*|lid\\s*:\\s*port\\b.*|port\\s+info|mlid\\b.*|ports:.*|[\\d\\s]+|switch\\s+multicast\\s.*",
            Pattern.CASE_INSENSITIVE);

    private final Map<Guid, UnicastTable> unicast = new HashMap<>();
    private final Map<Guid, MulticastTable> multicast = new HashMap<>();
    private @Nullable TableLines open;
    private int lastHeadingLine;
    private long entries;
    private boolean simulated;

    private ForwardingFile() {}

    /**
     * Reads files that each hold any number of tables. A folder stands for the files in it, hidden ones apart.
     *
     * @throws FileFormatException if one cannot be read or holds no table, or two tables of one switch differ
     */
    public static ForwardingTables read(Path... filesOrFolders) {
        ForwardingFile reader = new ForwardingFile();
        for (Path path : filesOrFolders) {
            for (Path file : Files.isDirectory(path) ? filesIn(path) : List.of(path)) {
                var _ = TextInput.read(file, MAX_FILE_SIZE, in -> reader.add(file.toString(), in));
            }
        }
        return reader.tables();
    }

    /** Reads text that is already in memory, as {@link #read(Path...)} does. */
    public static ForwardingTables read(TextFile text) {
        ForwardingFile reader = new ForwardingFile();
        text.forEachLine((line, number) -> {
            byte[] bytes = line.getBytes(UTF_8);
            reader.accept(bytes, 0, bytes.length, number);
        });
        reader.endFile(text.toString());
        return reader.tables();
    }

    private static List<Path> filesIn(Path folder) {
        try (Stream<Path> paths = Files.list(folder)) {
            List<Path> files = paths.filter(
                            path -> !String.valueOf(path.getFileName()).startsWith("."))
                    .sorted()
                    .toList();
            if (files.isEmpty()) {
                throw new FileFormatException(folder.toString(), 0, "the folder is empty", "");
            }
            return files;
        } catch (IOException e) {
            throw new FileFormatException(folder.toString(), 0, "the folder cannot be listed", "Check its permissions");
        }
    }

    private ForwardingTables tables() {
        ForwardingTables tables = ForwardingTables.of(unicast.values(), multicast.values());
        return simulated ? tables.asSimulated() : tables;
    }

    private ForwardingFile add(String name, InputStream in) throws IOException {
        lastHeadingLine = 0;
        ByteLines.forEach(name, in, MAX_FILE_SIZE, this::accept);
        endFile(name);
        return this;
    }

    private void endFile(String name) {
        try {
            endWithoutFooter();
        } catch (IllegalArgumentException e) {
            throw new FileFormatException(name, lastHeadingLine, String.valueOf(e.getMessage()), "Save it again");
        }
        if (lastHeadingLine == 0) {
            throw new FileFormatException(
                    name, 0, "it holds no forwarding table", "Give the output of ibroute or dump_fts");
        }
    }

    /** Nearly all lines are entries, which are read where they lie. */
    private void accept(byte[] bytes, int from, int to, int number) {
        int start = TableLines.skipSpaces(bytes, from, to);
        boolean isEntry = TableLines.isEntry(bytes, start, to);
        if (isEntry && open != null) {
            open.add(bytes, start, to);
        } else {
            acceptOther(new String(bytes, start, to - start, UTF_8).strip(), isEntry, number);
        }
    }

    private void acceptOther(String line, boolean isEntry, int number) {
        simulated |= SimulatedMark.is(line);
        TableLines next = heading(line);
        Matcher footer = FOOTER.matcher(line);
        if (next != null) {
            endWithoutFooter();
            open = next;
            lastHeadingLine = number;
        } else if (open != null
                && open.listsLastLid()
                && TOOL_ERROR.matcher(line).lookingAt()) {
            // The tool failed at a block past the table's end, and may have stopped there.
            open.needsFooter = false;
        } else if (line.startsWith("SubnGet(")) {
            // dump_fts carries on after this message, and prints the previous block's ports in place of the lost ones.
            throw new IllegalArgumentException("the tool failed to read part of a table, so its entries may be wrong");
        } else if (open != null && footer.matches()) {
            open.checkCount(Integer.parseInt(footer.group(1)));
            end(open);
        } else if (open == null) {
            if (isEntry || footer.matches()) {
                throw new IllegalArgumentException("'" + Text.excerpt(line) + "' belongs to a table with no heading");
            }
        } else if (!LABELS_OR_NOISE.matcher(line).matches()) {
            if (open.needsFooter || line.contains(" : ")) {
                throw new IllegalArgumentException(
                        "'" + Text.excerpt(line) + "' is not an entry of a forwarding table");
            }
            end(open);
        }
    }

    private static @Nullable TableLines heading(String line) {
        Matcher heading = HEADING.matcher(line);
        if (!heading.lookingAt()) {
            Matcher fdbs = FDBS_HEADING.matcher(line);
            return fdbs.matches() ? new TableLines.Fdbs(Guid.parse(fdbs.group(1))) : null;
        }
        Guid guid = Guid.parse(heading.group(4));
        return heading.group(1).equalsIgnoreCase("unicast")
                ? new TableLines.Unicast(guid, heading.group(2), heading.group(3))
                : new TableLines.Multicast(guid, heading.group(2), heading.group(3));
    }

    private void endWithoutFooter() {
        if (open != null) {
            if (open.needsFooter) {
                throw new IllegalArgumentException(
                        "the table of switch " + open.switchGuid + " is cut short: it has no 'lids dumped' line");
            }
            end(open);
        }
    }

    private void end(TableLines listing) {
        switch (listing) {
            case TableLines.Unicast lines -> keep(lines.table());
            case TableLines.Fdbs lines -> keep(lines.table());
            case TableLines.Multicast lines -> keep(multicast, listing.switchGuid, lines.table());
        }
        open = null;
    }

    private void keep(UnicastTable table) {
        entries += table.top().value();
        if (entries > MAX_ENTRIES) {
            throw new IllegalArgumentException("the tables exceed the limit of " + MAX_ENTRIES + " entries");
        }
        keep(unicast, table.switchGuid(), table);
    }

    private static <T> void keep(Map<Guid, T> tables, Guid switchGuid, T table) {
        T earlier = tables.put(switchGuid, table);
        if (earlier != null && !earlier.equals(table)) {
            throw new IllegalArgumentException("the table of switch " + switchGuid + " differs from an earlier one");
        }
    }
}
