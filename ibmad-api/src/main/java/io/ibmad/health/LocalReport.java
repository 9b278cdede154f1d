package io.ibmad.health;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * The result of a {@link LocalHealth} check.
 *
 * @param ports a report for each port, under a name such as {@code mlx5_0 port 1}. Its topology is the port's cable, or
 *     empty if the port is down or could not be used.
 */
public record LocalReport(Map<String, HealthReport> ports) {
    /** Copies the map, in its order. */
    public LocalReport {
        ports = Collections.unmodifiableMap(new LinkedHashMap<>(ports));
    }

    /** Whether every port's report is healthy. */
    public boolean isHealthy() {
        return isComplete() && !hasFaults();
    }

    /** Whether any port has a warning or an error. */
    public boolean hasFaults() {
        return ports.values().stream().anyMatch(HealthReport::hasFaults);
    }

    /** Whether all that was asked for at every port was read. */
    public boolean isComplete() {
        return ports.values().stream().allMatch(HealthReport::isComplete);
    }
}
