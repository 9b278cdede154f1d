package io.ibmad.monitor;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toUnmodifiableMap;
import static java.util.stream.Collectors.toUnmodifiableSet;

import io.ibmad.address.Guid;
import io.ibmad.address.Lid;
import io.ibmad.internal.survey.Probes;
import io.ibmad.topology.Topology;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;

/**
 * Follows the switches that discovery no longer finds. One that the sweeps cannot read either is lost, once it is sure
 * that lost MADs are not the cause: the discovery had no gaps, or the switch has stayed silent.
 */
final class MissingSwitches {
    /**
     * A device is gone only if this many calls in a row go unanswered. At three attempts each, a device that loses three MADs in four
     * misses them all once in a million times.
     */
    static final int CALLS_TO_PROVE_SILENCE = 16;

    private final WatchList watchList;
    private final Set<Guid> provedAbsent = new HashSet<>();
    private Set<Guid> unreached = Set.of();
    private Set<Guid> lost = Set.of();

    MissingSwitches(WatchList watchList) {
        this.watchList = watchList;
    }

    Set<Guid> lost() {
        return lost;
    }

    /** Whether the switch is lost, or may turn out to be. */
    boolean contains(Guid guid) {
        return unreached.contains(guid) || lost.contains(guid);
    }

    /** Takes a discovery that the watch list has adopted. */
    void discovered(Topology topology) {
        // With our own link down, a discovery says nothing of the rest.
        unreached = topology.links().isEmpty()
                ? Set.of()
                : watchList.tracks().stream()
                        .filter(track -> track.wiring().onSwitch())
                        .map(track -> track.id().node())
                        .filter(guid -> topology.node(guid).isEmpty())
                        .collect(toUnmodifiableSet());
        provedAbsent.clear();
        if (topology.gaps().isEmpty()) {
            provedAbsent.addAll(unreached);
        }
        lost = lost.stream().filter(guid -> !watchList.tracksOf(guid).isEmpty()).collect(toUnmodifiableSet());
    }

    /** Takes a sweep that has read something. */
    void swept(List<Incident> found) {
        Set<Guid> now = new TreeSet<>(lost);
        now.addAll(provedAbsent);
        now.removeIf(this::wasRead);
        provedAbsent.retainAll(now);
        now.stream()
                .filter(guid -> !lost.contains(guid))
                .forEach(guid -> found.add(new Incident.SwitchLost(
                        guid, watchList.wiringOf(guid).port().name())));
        lost = Set.copyOf(now);
    }

    /** The LIDs of the switches that are still in doubt, for {@link #findSilent}. */
    Map<Guid, Lid> inDoubt() {
        return unreached.stream()
                .filter(guid -> !lost.contains(guid) && !wasRead(guid))
                .collect(toUnmodifiableMap(
                        guid -> guid, guid -> watchList.wiringOf(guid).lid()));
    }

    /** Takes the result of {@link #findSilent}. */
    void stayedSilent(Set<Guid> switches) {
        switches.stream().filter(unreached::contains).forEach(provedAbsent::add);
    }

    private boolean wasRead(Guid node) {
        return watchList.tracksOf(node).stream().anyMatch(Track::wasRead);
    }

    /** The switches whose performance agents answer none of the calls. One without a LID cannot be heard either. */
    static Set<Guid> findSilent(Probes probes, Map<Guid, Lid> lids) {
        Function<Guid, Lid> lidOf = guid -> requireNonNull(lids.get(guid));
        Set<Guid> silent = new TreeSet<>(lids.keySet());
        for (int call = 0; call < CALLS_TO_PROVE_SILENCE; call++) {
            List<Guid> asked = silent.stream()
                    .filter(guid -> lidOf.apply(guid).isUnicast())
                    .toList();
            Set<Guid> failed = probes.failingAtLid(asked, lidOf);
            asked.stream().filter(guid -> !failed.contains(guid)).forEach(silent::remove);
        }
        return silent;
    }
}
