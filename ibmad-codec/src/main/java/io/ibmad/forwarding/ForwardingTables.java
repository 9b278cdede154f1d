package io.ibmad.forwarding;

import io.ibmad.address.Guid;
import java.util.Collection;
import java.util.Collections;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The forwarding tables of a fabric's switches, by node GUID. A switch may have either kind, both or none. */
public final class ForwardingTables {
    private final SortedMap<Guid, UnicastTable> unicast;
    private final SortedMap<Guid, MulticastTable> multicast;
    private final boolean simulated;

    private ForwardingTables(
            SortedMap<Guid, UnicastTable> unicast, SortedMap<Guid, MulticastTable> multicast, boolean simulated) {
        this.simulated = simulated;
        this.unicast = unicast;
        this.multicast = multicast;
    }

    /** Collects tables, refusing two of one kind for one switch. */
    public static ForwardingTables of(Collection<UnicastTable> unicast, Collection<MulticastTable> multicast) {
        return new ForwardingTables(
                bySwitch(unicast, UnicastTable::switchGuid), bySwitch(multicast, MulticastTable::switchGuid), false);
    }

    /** Every unicast table, in the order of the switches' GUIDs. */
    public Collection<UnicastTable> unicast() {
        return unicast.values();
    }

    /** The unicast table of one switch. */
    public Optional<UnicastTable> unicast(Guid switchGuid) {
        return Optional.ofNullable(unicast.get(switchGuid));
    }

    /** Every multicast table, in the order of the switches' GUIDs. */
    public Collection<MulticastTable> multicast() {
        return multicast.values();
    }

    /** The multicast table of one switch. */
    public Optional<MulticastTable> multicast(Guid switchGuid) {
        return Optional.ofNullable(multicast.get(switchGuid));
    }

    /** Whether any of these is a simulator's table. It does not count in {@link #equals}. */
    public boolean isSimulated() {
        return simulated;
    }

    /** The same tables, marked as {@linkplain #isSimulated() simulated}. */
    public ForwardingTables asSimulated() {
        return new ForwardingTables(unicast, multicast, true);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ForwardingTables tables
                && unicast.equals(tables.unicast)
                && multicast.equals(tables.multicast);
    }

    @Override
    public int hashCode() {
        return 31 * unicast.hashCode() + multicast.hashCode();
    }

    @Override
    public String toString() {
        return unicast.size() + " unicast and " + multicast.size() + " multicast tables";
    }

    private static <T> SortedMap<Guid, T> bySwitch(Collection<T> tables, Function<T, Guid> switchGuid) {
        SortedMap<Guid, T> sorted = new TreeMap<>();
        for (T table : tables) {
            if (sorted.put(switchGuid.apply(table), table) != null) {
                throw new IllegalArgumentException("switch " + switchGuid.apply(table) + " has two tables of one kind");
            }
        }
        return Collections.unmodifiableSortedMap(sorted);
    }
}
