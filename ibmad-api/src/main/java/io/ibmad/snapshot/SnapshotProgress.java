package io.ibmad.snapshot;

/**
 * How far a snapshot has got.
 *
 * @param part what is being read, such as {@code forwarding tables}
 * @param requests how many have ended so far, in all parts
 */
public record SnapshotProgress(String part, int requests) {}
