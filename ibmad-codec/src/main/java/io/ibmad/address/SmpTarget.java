package io.ibmad.address;

/**
 * What one subnet management request asks about.
 *
 * @param node where the request goes
 * @param modifier the attribute modifier, which selects a port or a block; all 32 bits, unsigned
 */
public record SmpTarget(NodeAddress node, int modifier) {}
