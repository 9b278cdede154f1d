package io.ibmad;

/**
 * How far {@link Fabric#discover(java.util.function.Consumer)} has come. Nobody knows the total before the end.
 *
 * @param nodes the nodes found so far
 * @param requests the SMPs that have been answered or given up on, without their retries
 */
public record DiscoveryProgress(int nodes, int requests) {}
