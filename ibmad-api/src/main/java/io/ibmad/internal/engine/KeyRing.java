package io.ibmad.internal.engine;

import io.ibmad.address.DirectedRoute;
import io.ibmad.address.Guid;
import io.ibmad.failure.FileFormatException;
import io.ibmad.internal.keys.KeyFiles;
import io.ibmad.internal.keys.KeyKind;
import io.ibmad.mad.SmpHeader;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The keys of one open fabric. Every request gets its key here, whatever its class. Thread-safe. */
@SuppressWarnings("EnumOrdinal") // an EnumMap of boxed keys took an eighth of the time for each MAD
public final class KeyRing {
    /** By the ordinal of their kind. */
    private final long[] common = new long[KeyKind.values().length];

    private final long localPort;
    private volatile @Nullable KeyFiles files;
    private List<Long> lastTried;

    /** Takes the keys for all ports, which those in the files override. Directed routes start at the local port. */
    public KeyRing(Map<KeyKind, Long> common, @Nullable KeyFiles files, Guid localPort) {
        common.forEach((kind, key) -> this.common[kind.ordinal()] = key);
        this.localPort = localPort.value();
        this.files = files;
        this.lastTried = files == null ? List.of() : files.changeTimesWhenRead();
    }

    /** The key that an agent gets, or 0. */
    public long keyOf(Target target) {
        KeyKind kind = KeyKind.of(target.managementClass());
        if (kind == null) {
            return 0;
        }
        KeyFiles listed = files;
        long own = listed == null ? 0 : listed.key(kind, portOf(target, listed));
        return own != 0 ? own : common[kind.ordinal()];
    }

    private long portOf(Target target, KeyFiles listed) {
        DirectedRoute route = target.route();
        return route == null ? listed.portAt(target.address().lid()) : listed.portAt(route, localPort);
    }

    /** Blanks the key that a reply echoes, which would otherwise be shown and saved with it. */
    void removeFrom(byte[] reply, Target target) {
        long key = keyOf(target);
        if (key != 0 && SmpHeader.M_KEY.get(reply, 0) == key) {
            SmpHeader.M_KEY.set(reply, 0, 0);
        }
    }

    /** Reads the files again if they have changed, as they do when a port joins or moves. */
    synchronized void refresh() {
        KeyFiles old = files;
        if (old == null) {
            return;
        }
        List<Long> changeTimes = old.changeTimes();
        if (!changeTimes.equals(lastTried)) {
            lastTried = changeTimes;
            try {
                files = old.readAgain();
            } catch (FileFormatException e) {
                System.getLogger("io.ibmad").log(Level.WARNING, "Keeping the earlier keys. " + e.getMessage());
            }
        }
    }
}
