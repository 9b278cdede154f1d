package io.ibmad.internal.pma;

import io.ibmad.address.Lid;
import io.ibmad.internal.codec.pma.CounterSupport;
import io.ibmad.internal.engine.Settings;
import io.ibmad.mad.ClassPortInfo;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What each performance agent offers. A LID can pass to another device, so entries expire, and go on any failure. */
public final class CapabilityCache {
    record Entry(ClassPortInfo info, CounterSupport counters, long expiresAt) {}

    private final Map<Lid, Entry> entries = new ConcurrentHashMap<>();

    /** Starts empty. */
    public CapabilityCache() {}

    @Nullable
    Entry find(Lid lid, long now) {
        Entry entry = entries.get(lid);
        return entry != null && now < entry.expiresAt ? entry : null;
    }

    Entry put(Lid lid, ClassPortInfo info, long now) {
        Entry entry = new Entry(info, CounterSupport.of(info), now + Settings.LID_MEMORY.toNanos());
        entries.put(lid, entry);
        return entry;
    }

    /** Has the agent asked again before its next reading. */
    public void forget(Lid lid) {
        entries.remove(lid);
    }
}
