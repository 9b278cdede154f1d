/**
 * Watches a fabric over time. A {@link io.ibmad.monitor.Monitor} sweeps the counters of every port at a fixed interval, and {@link
 * io.ibmad.monitor.CounterDeltas} compares any two readings of a port.
 */
package io.ibmad.monitor;
