package io.ibmad.monitor;

import io.ibmad.Fabric;
import io.ibmad.internal.engine.Settings;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import io.ibmad.topology.file.NodeNameMap;
import java.time.Duration;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The options of a {@link Monitor}. */
public final class MonitorBuilder {
    private final Fabric fabric;
    private Duration interval = Duration.ofSeconds(5);
    private Duration rediscoveryPeriod = Duration.ofMinutes(5);
    private NodeNameMap names = NodeNameMap.EMPTY;
    private Predicate<Port> chosen = _ -> true;
    private @Nullable Topology first;
    private boolean traps = true;

    MonitorBuilder(Fabric fabric) {
        this.fabric = fabric;
    }

    /** Sets the time between sweeps, from a millisecond to a day. It starts as 5 seconds. */
    public MonitorBuilder interval(Duration interval) {
        this.interval = Settings.checkDuration("interval", interval);
        return this;
    }

    /** Sets the time between discoveries while nothing seems to change. It starts as 5 minutes. */
    public MonitorBuilder rediscoverEvery(Duration period) {
        rediscoveryPeriod = Settings.checkDuration("rediscovery period", period);
        return this;
    }

    /** Names the nodes by this map, and the rest by their descriptions. */
    public MonitorBuilder names(NodeNameMap names) {
        this.names = names;
        return this;
    }

    /** Watches only the ports that pass this test when they are discovered. It must be quick. The far ends of
     * their cables are read too, since they reveal hidden resets, but appear in no sample.
     */
    public MonitorBuilder only(Predicate<Port> chosen) {
        this.chosen = chosen;
        return this;
    }

    /** Skips the first discovery. An outdated topology costs samples until the next one, and misattributes none. */
    public MonitorBuilder startingFrom(Topology topology) {
        first = topology;
        return this;
    }

    /** Leaves the local port's traps to another program: only one at a time can receive them. */
    public MonitorBuilder withoutTraps() {
        traps = false;
        return this;
    }

    /** Discovers and sweeps once on this thread, so that there is a first sample, and goes on in the background. */
    public Monitor start() {
        Rediscovery rediscovery = rediscovery();
        try {
            return new Monitor(fabric.clock(), interval, sampler(rediscovery));
        } catch (RuntimeException e) {
            rediscovery.close();
            throw e;
        }
    }

    Rediscovery rediscovery() {
        return new Rediscovery(fabric, names, rediscoveryPeriod, traps);
    }

    Sampler sampler(Rediscovery rediscovery) {
        Topology topology = first == null ? rediscovery.discover() : rediscovery.startFrom(first);
        return new Sampler(fabric, interval, chosen, rediscovery, topology);
    }
}
