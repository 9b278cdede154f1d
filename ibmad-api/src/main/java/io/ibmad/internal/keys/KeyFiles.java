package io.ibmad.internal.keys;

import io.ibmad.address.DirectedRoute;
import io.ibmad.address.Lid;
import io.ibmad.address.LidPort;
import io.ibmad.failure.FileFormatException;
import io.ibmad.file.TextFile;
import io.ibmad.internal.codec.Numbers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * The files in a subnet manager's cache directory: each port's keys, and which port a LID or a cable leads to. Nothing
 * has to be asked of the fabric, which would not answer without the keys. Ports go by their GUIDs as plain numbers,
 * because a key is looked up for every MAD.
 */
public final class KeyFiles {
    private static final String LIDS = "guid2lid";
    private static final String CABLES = "neighbors";
    private static final int MOST_LIDS_OF_A_PORT = 128;

    private static final long NO_PORT = 0;

    /** All ports of a switch have the GUID of its port 0. */
    private record CableEnd(long guid, int port) {}

    private final Path directory;
    private final List<Long> changeTimesWhenRead;
    private final Map<KeyKind, Map<Long, Long>> keys = new EnumMap<>(KeyKind.class);
    private final long[] portAtLid = new long[Lid.PERMISSIVE.value() + 1];
    private final Map<CableEnd, Long> farPorts = new HashMap<>();

    /**
     * Reads whichever key files the directory has.
     *
     * @throws FileFormatException if it has none, or a file that they need is missing or malformed
     */
    public KeyFiles(Path directory) {
        this.directory = directory;
        this.changeTimesWhenRead = changeTimes();
        for (KeyKind kind : KeyKind.values()) {
            // A directory that may not be entered is reported as such by the reading.
            if (Files.isDirectory(directory) && !Files.notExists(directory.resolve(kind.fileName))) {
                keys.put(kind, readKeys(kind));
            }
        }
        keys.values().removeIf(Map::isEmpty);
        if (keys.isEmpty()) {
            throw new FileFormatException(
                    directory.toString(),
                    0,
                    "it is no directory with keys in a guid2*key file",
                    "Give the subnet manager's cache directory, such as /var/cache/opensm");
        }
        read(LIDS, "GUID FIRST_LID LAST_LID", 3, this::addLids);
        requireEntries(LIDS, Arrays.stream(portAtLid).anyMatch(port -> port != NO_PORT));
        if (keys.containsKey(KeyKind.M_KEY)) {
            read(CABLES, "GUID:PORT GUID:PORT", 4, this::addCable);
            requireEntries(CABLES, !farPorts.isEmpty());
        }
    }

    /** Reads the same directory as it is now. */
    public KeyFiles readAgain() {
        return new KeyFiles(directory);
    }

    /** What {@link #changeTimes} gave before the files were read. */
    public List<Long> changeTimesWhenRead() {
        return changeTimesWhenRead;
    }

    /** When each file was last changed. */
    public List<Long> changeTimes() {
        return Stream.concat(
                        Stream.of(LIDS, CABLES), Stream.of(KeyKind.values()).map(kind -> kind.fileName))
                .map(name -> directory.resolve(name).toFile().lastModified())
                .toList();
    }

    /** The key of a port, or 0 if none is listed. */
    public long key(KeyKind kind, long port) {
        return keys.getOrDefault(kind, Map.of()).getOrDefault(port, 0L);
    }

    /** The GUID of the port with a LID, or 0 if none is listed. */
    public long portAt(Lid lid) {
        return portAtLid[lid.value()];
    }

    /** The GUID of the port at the end of a route, or 0 if one of its cables is not listed. */
    public long portAt(DirectedRoute route, long localPort) {
        long port = route.start().map(this::portAt).orElse(localPort);
        for (int hop = 1; hop <= route.hopCount(); hop++) {
            port = farPorts.getOrDefault(new CableEnd(port, route.exitPort(hop)), NO_PORT);
        }
        return port;
    }

    private Map<Long, Long> readKeys(KeyKind kind) {
        Map<Long, Long> found = new HashMap<>();
        read(kind.fileName, "GUID KEY, with one key for each GUID", 2, numbers -> {
            Long earlier = found.put(numbers[0], numbers[1]);
            require(numbers[0] != NO_PORT && (earlier == null || earlier == numbers[1]));
        });
        return found;
    }

    private void addLids(long[] numbers) {
        long first = numbers[1];
        long last = numbers[2];
        require(0 <= first && first <= last && last <= Lid.LAST_UNICAST.value() && last - first < MOST_LIDS_OF_A_PORT);
        Arrays.fill(portAtLid, (int) first, (int) last + 1, numbers[0]);
    }

    private void addCable(long[] numbers) {
        require(0 <= numbers[1] && numbers[1] <= LidPort.MAX_PORT);
        farPorts.put(new CableEnd(numbers[0], (int) numbers[1]), numbers[2]);
    }

    /** Passes the numbers of each line. Any of them may be a key, so no message quotes a line. */
    private void read(String name, String form, int count, Consumer<long[]> action) {
        TextFile.read(directory.resolve(name)).forEachLine((line, _) -> {
            String entry = line.split("#", 2)[0].strip();
            if (entry.isEmpty()) {
                return;
            }
            try {
                long[] numbers = Stream.of(entry.split("[\\s:]+", -1))
                        .mapToLong(word -> Numbers.parse(name, word))
                        .toArray();
                require(numbers.length == count);
                action.accept(numbers);
            } catch (IllegalArgumentException _) {
                throw new IllegalArgumentException("the line is not of the form " + form);
            }
        });
    }

    private void requireEntries(String name, boolean hasEntries) {
        if (!hasEntries) {
            throw new FileFormatException(
                    directory.resolve(name).toString(),
                    0,
                    "it lists no port, so no key could be used",
                    "Copy it again");
        }
    }

    private static void require(boolean wellFormed) {
        if (!wellFormed) {
            throw new IllegalArgumentException();
        }
    }
}
