package io.ibmad.address;

/** Where a subnet management request can go: to an end port, or along a directed route. */
public sealed interface NodeAddress permits PortAddress, DirectedRoute {}
