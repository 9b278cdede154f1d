package io.ibmad.internal.sim.manager;

import io.ibmad.internal.sim.agent.LocalChanges;
import io.ibmad.internal.sim.model.Port;
import io.ibmad.internal.sim.model.Subnet;
import io.ibmad.internal.sim.time.Timeline;
import io.ibmad.smp.SmInfo;
import io.ibmad.smp.SmState;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Where the built-in subnet managers run: the master, its standbys, and those that only claim to be master. */
public final class Managers {
    private final Subnet subnet;
    private final Timeline time;
    private final Set<Port> standbys = new HashSet<>();
    private final Map<Port, Integer> falseMasters = new HashMap<>();
    private final Map<Port, Integer> priorities = new HashMap<>();

    /** For each port that runs a manager, the action that clears its IsSM bit. */
    private final Map<Port, Runnable> hosts = new HashMap<>();

    private @Nullable Port master;

    Managers(Subnet subnet, Timeline time) {
        this.subnet = subnet;
        this.time = time;
    }

    public void addStandby(Port port, int priority) {
        if (runAt(port)) {
            throw new IllegalArgumentException(port + " already has a subnet manager");
        }
        priorities.put(port, priority);
        standBy(port);
        LocalChanges.reportCapabilities(subnet, port);
    }

    /** Has a port claim to be master, until the returned action is run. */
    public Runnable addFalseMaster(Port port) {
        countFalseMaster(port, 1);
        return () -> countFalseMaster(port, -1);
    }

    @Nullable
    Port master() {
        return master;
    }

    void setMaster(@Nullable Port port) {
        Port former = master;
        master = port;
        if (former != null) {
            updateIsSm(former);
        }
        if (port != null) {
            standbys.remove(port);
            updateIsSm(port);
        }
    }

    void standBy(Port port) {
        if (!port.equals(master)) {
            standbys.add(port);
            updateIsSm(port);
        }
    }

    /** Of the standbys that have a link, the one with the highest priority. */
    Optional<Port> successor() {
        return subnet.endPorts().stream()
                .filter(port -> standbys.contains(port) && port.state().isUp())
                .max(Comparator.comparingInt(this::priority));
    }

    public boolean runAt(Port port) {
        return hosts.containsKey(port);
    }

    /** Describes the manager that runs at a port, without its key. */
    SmInfo info(Port port) {
        return SmInfo.TYPE
                .builder()
                .set(SmInfo.GUID, port.guid())
                .set(SmInfo.ACT_COUNT, (1_000 + time.now() / 100_000_000) & SmInfo.ACT_COUNT.max())
                .set(SmInfo.PRIORITY, priority(port))
                .set(SmInfo.STATE, (claimsToBeMaster(port) ? SmState.MASTER : SmState.STANDBY).code())
                .build();
    }

    private int priority(Port port) {
        return priorities.getOrDefault(port, 0);
    }

    private boolean claimsToBeMaster(Port port) {
        return port.equals(master) || falseMasters.getOrDefault(port, 0) > 0;
    }

    private void countFalseMaster(Port port, int change) {
        falseMasters.merge(port, change, Integer::sum);
        updateIsSm(port);
        LocalChanges.reportCapabilities(subnet, port);
    }

    private void updateIsSm(Port port) {
        if (claimsToBeMaster(port) || standbys.contains(port)) {
            hosts.computeIfAbsent(port, Port::hostManager);
        } else if (hosts.containsKey(port)) {
            hosts.remove(port).run();
        }
    }
}
