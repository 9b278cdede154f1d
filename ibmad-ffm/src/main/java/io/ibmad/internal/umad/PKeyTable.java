package io.ibmad.internal.umad;

import io.ibmad.failure.TransportException;
import io.ibmad.internal.codec.Numbers;
import io.ibmad.transport.LocalPort;
import io.ibmad.transport.MadAddress;
import io.ibmad.transport.Timekeeper;
import java.util.Arrays;

/**
 * Translates between P_Keys and the indexes that the kernel takes. The subnet manager may rewrite the table without
 * notice, so it is read again when a key is missing, and after anything that casts {@linkplain #doubt doubt} on it.
 */
final class PKeyTable {
    private static final int FULL_MEMBER = 0x8000;
    private static final int DEFAULT_PARTITION = 0xffff;
    private static final long NANOS_BETWEEN_READS = 1_000_000_000;

    private final Sysfs sysfs;
    private final LocalPort port;
    private final Timekeeper clock;

    /** The start of the table. Each entry is a file, and the wanted key is nearly always the first. */
    private int[] keys = {};

    private boolean complete;
    private boolean doubted;
    private long readAt;

    PKeyTable(Sysfs sysfs, LocalPort port, Timekeeper clock) {
        this.sysfs = sysfs;
        this.port = port;
        this.clock = clock;
        readAt = clock.nanos();
    }

    /** Has the table read again, but at most once a second, since dead nodes cause thousands of timeouts. */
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
        if (index < 0) {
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
        int key = sysfs.pKey(port, index);
        if (index < keys.length && keys[index] != key) {
            forget();
        }
        return Math.max(key, MadAddress.DEFAULT_P_KEY);
    }

    private void forget() {
        keys = new int[0];
        complete = false;
        doubted = false;
        readAt = clock.nanos();
    }

    private int findPartition(int pKey) {
        int index = find(pKey);
        // An unused entry reads 0x0000, which is no limited form of 0x8000.
        return index >= 0 || pKey == FULL_MEMBER ? index : find(pKey ^ FULL_MEMBER);
    }

    private int find(int pKey) {
        for (int index = 0; index < keys.length || readOneMore(); index++) {
            if (keys[index] == pKey) {
                return index;
            }
        }
        return -1;
    }

    private boolean readOneMore() {
        int key = complete ? -1 : sysfs.pKey(port, keys.length);
        complete = key < 0;
        if (!complete) {
            keys = Arrays.copyOf(keys, keys.length + 1);
            keys[keys.length - 1] = key;
        }
        return !complete;
    }
}
