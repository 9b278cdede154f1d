package io.ibmad.internal.sim.manager;

import io.ibmad.address.Gid;
import io.ibmad.address.Lid;
import io.ibmad.address.PKey;
import io.ibmad.internal.sim.model.Port;
import io.ibmad.internal.sim.model.Routes;
import io.ibmad.internal.sim.model.Subnet;
import io.ibmad.internal.sim.time.Timeline;
import io.ibmad.internal.sim.wire.Network;
import io.ibmad.notice.Notice;
import io.ibmad.notice.Trap;
import io.ibmad.notice.TrapDetails;
import io.ibmad.sa.record.ServiceRecord;
import io.ibmad.smp.SmState;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The master subnet manager. It configures what it can reach by writing the model directly, and sends no SMPs. */
public final class Manager {
    private static final long REACTION_NANOS = 100_000_000;

    public final Subscriptions subscriptions;
    public final Groups groups;

    /** The LMC that it gives to adapters. */
    public int lmc;

    /** The SM_Key that makes a request trusted. */
    public long key = 1;

    final List<ServiceRecord> services = new ArrayList<>();

    private final Subnet subnet;
    private final Timeline time;
    private final List<Raised> undelivered = new ArrayList<>();
    private @Nullable Port master;
    private Set<Port> inService = Set.of();
    private @Nullable Map<Long, Port> byGuid;
    private Timeline.@Nullable Event nextSweep;

    private record Raised(Port issuer, Notice notice) {}

    public Manager(Subnet subnet, Network network) {
        this.subnet = subnet;
        time = network.scheduler.timeline();
        subscriptions = new Subscriptions(network);
        groups = new Groups(subnet.multicast, this);
    }

    /** Where the master runs; null while there is none. */
    public @Nullable Port master() {
        return master;
    }

    /** Starts afresh on a port. Like OpenSM it inherits no subscriptions, services or members: clients register again. */
    public void start(Port port) {
        stop();
        master = port;
        port.smState = SmState.MASTER;
        port.setMembership(PKey.DEFAULT.partition(), PKey.DEFAULT);
        groups.restart();
        sweep();
    }

    /** Ends the master. The fabric keeps running as it was configured. */
    public void stop() {
        if (master != null) {
            master.smState = null;
        }
        master = null;
        subscriptions.clear();
        services.clear();
        undelivered.clear();
    }

    /** Takes a trap. One that finds no route now is sent again after the next sweep. */
    public void trap(Port issuer, Notice notice) {
        if (master != null && !deliver(issuer, notice) && nextSweep != null) {
            undelivered.add(new Raised(issuer, notice));
        }
    }

    public void sweepSoon() {
        if (nextSweep == null && master != null) {
            nextSweep = time.after(REACTION_NANOS, this::sweep);
        }
    }

    /** Gives LIDs to ports without one, activates links, programs the switches and reports who came and went. */
    public void sweep() {
        if (nextSweep != null) {
            time.cancel(nextSweep);
            nextSweep = null;
        }
        if (master == null) {
            return;
        }
        Set<Port> before = inService;
        inService = master.state.isUp() ? subnet.reach(master) : Set.of();
        byGuid = null;
        Lids.assign(subnet, inService, lmc);
        for (Port port : inService) {
            port.smLid = master.lid;
            port.node.portStateChanged = false;
            port.node.table = null;
            for (Port each : port.served()) {
                if (each.state.isUp()) {
                    each.state = each.ceiling();
                }
            }
        }
        subnet.routes = new Routes(subnet.switches, Lids.owners(inService));
        subnet.multicast.changed();
        subnet.pathListener.run();

        undelivered.forEach(raised -> deliver(raised.issuer, raised.notice));
        undelivered.clear();
        for (Port port : before) {
            if (!inService.contains(port)) {
                subscriptions.drop(port);
                groups.drop(port);
                announce(Trap.GID_OUT_OF_SERVICE, port.gid());
            }
        }
        for (Port port : inService) {
            if (!before.contains(port)) {
                announce(Trap.GID_IN_SERVICE, port.gid());
            }
        }
    }

    /** The end ports that the last sweep reached, in the order in which their nodes were added. */
    Set<Port> inService() {
        return inService;
    }

    @Nullable
    Port port(Gid gid) {
        if (byGuid == null) {
            byGuid = inService.stream().collect(Collectors.toMap(port -> port.guid, port -> port, (first, _) -> first));
        }
        return gid.prefix() == Gid.DEFAULT_PREFIX ? byGuid.get(gid.interfaceId()) : null;
    }

    /** Raises one of the manager's own traps. */
    void announce(Trap trap, Gid subject) {
        int classManager = 4;
        if (master != null && !subscriptions.isEmpty()) {
            deliver(
                    master,
                    trap.notice(classManager, new Lid(master.lid))
                            .set(TrapDetails.GID, subject)
                            .build());
        }
    }

    private boolean deliver(Port issuer, Notice notice) {
        if (master == null || subnet.follow(issuer, master.lid, true, null) == null) {
            return false;
        }
        subscriptions.report(
                master, notice.toBuilder().set(Notice.ISSUER_GID, issuer.gid()).build());
        return true;
    }
}
