package io.ibmad.internal.umad;

import io.ibmad.failure.TransportException;
import io.ibmad.internal.codec.Numbers;
import io.ibmad.transport.LocalPort;
import io.ibmad.transport.MadAddress;
import io.ibmad.transport.Timekeeper;
import java.io.IOException;
import java.util.Arrays;

/**
 * Translates between P_Keys and the indexes that the kernel takes. The subnet manager may rewrite the table without
 * notice, so it is read again when a key is missing, and after anything that casts {@linkplain #doubt doubt} on it,
 * but at most once a second.
 */
final class PKeyTable {
    private static final int FULL_MEMBER = 0x8000;
    private static final int DEFAULT_PARTITION = 0xffff;
    private static final int NO_ENTRY = -1;

    /**
     * The least time between two reads of the table. Dead nodes cause thousands of timeouts, and a wrong key as many
     * failed look-ups, and reading the table after each would be far too slow.
     */
    private static final long NANOS_BETWEEN_READS = 1_000_000_000;

    private final Sysfs sysfs;
    private final LocalPort port;
    private final Timekeeper clock;

    /**
     * The entries that have been read so far. They are read only as needed, because each is a file of sysfs, and the
     * wanted key is nearly always the first.
     */
    private int[] keys = {};

    /** How many of {@link #keys} are current. The others stand in for entries that cannot be read at the moment. */
    private int current;

    private boolean complete;
    private boolean doubted;
    private long readAt;

    PKeyTable(Sysfs sysfs, LocalPort port, Timekeeper clock) {
        this.sysfs = sysfs;
        this.port = port;
        this.clock = clock;
        readAt = clock.nanos();
    }

    /** Has the table read again when it is next used. */
    synchronized void doubt() {
        doubted = true;
    }

    synchronized int indexOf(int pKey) {
        if (doubted && clock.nanos() - readAt >= NANOS_BETWEEN_READS) {
            forget();
        }
        if (pKey == MadAddress.DEFAULT_P_KEY) {
            return Math.max(0, findPartition(DEFAULT_PARTITION));
        }
        int index = findPartition(pKey);
        if (index < 0 && clock.nanos() - readAt >= NANOS_BETWEEN_READS) {
            forget();
            index = findPartition(pKey);
        }
        if (index < 0) {
            throw new TransportException(
                    "send from",
                    port.name(),
                    "the port is no member of partition " + Numbers.hex(pKey, 4),
                    "Use another P_Key, or add the port to the partition in the subnet manager");
        }
        return index;
    }

    /** The key that a request arrived with, read afresh so that its response finds the same index. */
    synchronized int keyAt(int index) {
        int key = read(index);
        if (index < current ? keys[index] != key : complete) {
            forget();
        }
        return key == NO_ENTRY ? MadAddress.DEFAULT_P_KEY : key;
    }

    private void forget() {
        current = 0;
        complete = false;
        doubted = false;
        readAt = clock.nanos();
    }

    /** Finds the key, or else the same partition with the other membership. */
    private int findPartition(int pKey) {
        int index = find(pKey);
        // An unused entry reads 0x0000, which must not be taken for limited membership of 0x8000.
        return index >= 0 || pKey == FULL_MEMBER ? index : find(pKey ^ FULL_MEMBER);
    }

    private int find(int pKey) {
        for (int index = 0; index < current || readOneMore(); index++) {
            if (keys[index] == pKey) {
                return index;
            }
        }
        return -1;
    }

    private boolean readOneMore() {
        int key = complete ? NO_ENTRY : read(current);
        complete = key == NO_ENTRY;
        if (!complete) {
            keys = Arrays.copyOf(keys, Math.max(keys.length, current + 1));
            keys[current++] = key;
        }
        return !complete;
    }

    private int read(int index) {
        try {
            return sysfs.pKey(port.adapter(), port.number(), index);
        } catch (IOException e) {
            if (SysfsException.isAbsent(e)) {
                return NO_ENTRY;
            }
            doubted = true;
            return index < keys.length ? keys[index] : NO_ENTRY;
        }
    }
}
