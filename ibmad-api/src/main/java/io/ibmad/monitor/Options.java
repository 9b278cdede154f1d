package io.ibmad.monitor;

import io.ibmad.Fabric;
import io.ibmad.topology.Port;
import io.ibmad.topology.file.NodeNameMap;
import io.ibmad.topology.plan.Expectation;
import java.time.Duration;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link MonitorBuilder} was told.
 *
 * @param opener opens the local port again after its adapter was removed; null if that ends the monitor
 */
record Options(
        Duration interval,
        Duration rediscoveryPeriod,
        Duration inspectionPeriod,
        NodeNameMap names,
        Predicate<Port> chosen,
        @Nullable Expectation expected,
        Set<Metrics.Group> groups,
        boolean traps,
        @Nullable Supplier<Fabric> opener) {}
