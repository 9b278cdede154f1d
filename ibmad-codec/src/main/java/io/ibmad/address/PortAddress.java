package io.ibmad.address;

/**
 * Names an end port: a port of an adapter or router, or port 0 of a switch. A {@link Lid} is used as it is; the subnet
 * administrator is asked for the LID of a port {@link Guid} or a {@link Gid}.
 */
public sealed interface PortAddress extends NodeAddress permits Lid, Guid, Gid {}
