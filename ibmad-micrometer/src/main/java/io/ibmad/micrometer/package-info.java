/** Publishes what a monitor finds, through {@link io.ibmad.micrometer.FabricMetrics}. */
package io.ibmad.micrometer;
