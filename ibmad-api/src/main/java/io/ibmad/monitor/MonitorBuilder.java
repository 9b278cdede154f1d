package io.ibmad.monitor;

import io.ibmad.Fabric;
import io.ibmad.internal.engine.Settings;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import io.ibmad.topology.file.NodeNameMap;
import io.ibmad.topology.plan.Expectation;
import java.time.Duration;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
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
    private @Nullable Expectation expected;
    private Set<Metrics.Group> groups = Set.of(Metrics.Group.LINKS, Metrics.Group.TRAFFIC, Metrics.Group.ERRORS);
    private Duration inspectionPeriod = Duration.ofMinutes(2);
    private @Nullable Supplier<Fabric> opener;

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

    /**
     * Watches only the ports that pass this test when they are discovered. It must be quick. The far ends of their cables are read
     * too, since they reveal hidden resets, but appear in no sample.
     */
    public MonitorBuilder only(Predicate<Port> chosen) {
        this.chosen = chosen;
        return this;
    }

    /**
     * Skips the first discovery. The topology's links count as up until the next one. If it is outdated, some ports go
     * unread until then, but no reading is given to the wrong port.
     */
    public MonitorBuilder startingFrom(Topology topology) {
        first = topology;
        return this;
    }

    /** Leaves the local port's traps to another program: only one at a time can receive them. */
    public MonitorBuilder withoutTraps() {
        traps = false;
        return this;
    }

    /**
     * Has the monitor expect the cables of a plan or a saved topology. One that is missing is down from the first sample
     * on, and is never forgotten.
     */
    public MonitorBuilder expect(Expectation expectation) {
        expected = expectation;
        return this;
    }

    /** Chooses the groups of {@link Monitor#metrics}. It starts as those that cost no extra MADs. */
    public MonitorBuilder metrics(Set<Metrics.Group> groups) {
        this.groups = Set.copyOf(groups);
        return this;
    }

    /** Sets the pause between readings of the metrics of details and physics. It starts as 2 minutes. */
    public MonitorBuilder inspectEvery(Duration period) {
        inspectionPeriod = Settings.checkDuration("inspection period", period);
        return this;
    }

    /**
     * Has the monitor outlast the removal of its adapter, as by a reload of the driver, with its totals. It then closes
     * the dead fabric, and calls the opener before each sweep until that throws no {@link io.ibmad.failure.IbmadException}.
     * The opener must open the same port. The monitor closes what it returns.
     */
    public MonitorBuilder reopenWith(Supplier<Fabric> opener) {
        this.opener = opener;
        return this;
    }

    /** Discovers and sweeps once on this thread, so that there is a first sample, and goes on in the background. */
    public Monitor start() {
        Sampler sampler = sampler();
        try {
            return new Monitor(fabric.clock(), options(), sampler);
        } catch (RuntimeException e) {
            sampler.close();
            throw e;
        }
    }

    Sampler sampler() {
        return new Sampler(fabric, options(), first);
    }

    private Options options() {
        return new Options(
                interval, rediscoveryPeriod, inspectionPeriod, names, chosen, expected, groups, traps, opener);
    }
}
