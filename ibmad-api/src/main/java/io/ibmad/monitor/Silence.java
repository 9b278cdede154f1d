package io.ibmad.monitor;

import static java.util.Objects.requireNonNull;

import io.ibmad.address.Guid;
import io.ibmad.address.Lid;
import io.ibmad.failure.Outcome;
import io.ibmad.internal.engine.AttributeQuery;
import io.ibmad.internal.engine.Engine;
import io.ibmad.internal.engine.Query;
import io.ibmad.mad.ClassPortInfo;
import io.ibmad.mad.ManagementClass;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Tells a device that is gone from one whose answers are being lost, by asking it again and again. */
final class Silence {
    /**
     * This many calls in a row must go unanswered. At three attempts each, a device that loses three MADs in four
     * misses them all once in a million times.
     */
    static final int CALLS = 16;

    private Silence() {}

    /** The switches whose performance agents answer none of the calls. One without a LID cannot be heard either. */
    static Set<Guid> ofSwitches(Engine engine, Map<Guid, Lid> lids) {
        Set<Guid> silent = new HashSet<>(lids.keySet());
        for (int call = 0; call < CALLS; call++) {
            Map<Guid, Query<ClassPortInfo>> pings = new TreeMap<>();
            for (Guid guid : silent) {
                Lid lid = requireNonNull(lids.get(guid));
                if (lid.isUnicast()) {
                    pings.put(
                            guid,
                            new AttributeQuery<>(
                                    engine.targets().general(ManagementClass.PERFORMANCE, lid), ClassPortInfo.TYPE, 0));
                }
            }
            engine.callAll(List.copyOf(pings.values()), engine.settings().deadline());
            pings.forEach((guid, ping) -> {
                if (ping.outcome().kind() != Outcome.Kind.FAILED) {
                    silent.remove(guid);
                }
            });
        }
        return silent;
    }
}
