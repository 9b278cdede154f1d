package io.ibmad.internal.sa;

import io.ibmad.address.Gid;
import io.ibmad.address.Guid;
import io.ibmad.address.Lid;
import io.ibmad.address.PortAddress;
import io.ibmad.failure.MadStatusException;
import io.ibmad.failure.MalformedMadException;
import io.ibmad.failure.NotFoundException;
import io.ibmad.internal.engine.Engine;
import io.ibmad.sa.SaQuery;
import io.ibmad.sa.SaStatus;
import io.ibmad.sa.record.PathRecord;

/** Finds the LID of a port, however the caller named it. Nothing is remembered: a LID can pass to another port. */
public final class Resolver {
    private final Engine engine;
    private final SaClient client;

    /** Resolves through this engine. */
    public Resolver(Engine engine) {
        this.engine = engine;
        this.client = new SaClient(engine);
    }

    /** A unicast LID of the port. Blocks unless it is given as a LID. */
    public Lid lid(PortAddress address) {
        return switch (address) {
            case Lid lid -> Lid.unicast(lid.value());
            case Guid guid -> lidOf(guid, "GUID " + guid);
            case Gid gid -> lidOf(localGuid(gid), "GID " + gid);
        };
    }

    /** A path to another subnet ends at a router's LID, whose answers would pass for the port's. */
    private Guid localGuid(Gid gid) {
        if (gid.isMulticast()) {
            throw new IllegalArgumentException("GID " + gid + " names a multicast group, not a port");
        }
        Gid local = localGid();
        if (gid.prefix() != local.prefix() && gid.prefix() != Gid.DEFAULT_PREFIX) {
            throw new NotFoundException(
                    "find",
                    "GID " + gid,
                    "it is not in this subnet, whose prefix is " + new Gid(local.prefix(), 0),
                    "Open a port on its subnet");
        }
        return gid.guid();
    }

    /** Asks for a path rather than a node, because only paths know the alias GUIDs of virtual functions. */
    private Lid lidOf(Guid guid, String name) {
        if (guid.value() == 0) {
            throw new IllegalArgumentException(name + " names no port");
        }
        Gid local = localGid();
        SaQuery<PathRecord> path =
                PathRecord.between(local, new Gid(local.prefix(), guid.value())).where(PathRecord.NUMB_PATH, 1);
        Lid lid;
        try {
            lid = client.get(path).dlid();
        } catch (NotFoundException e) {
            throw unknown(name);
        } catch (MadStatusException e) {
            throw e.status().equals(SaStatus.INVALID_GID.status()) ? unknown(name) : e;
        }
        if (!lid.isUnicast()) {
            throw new MalformedMadException("find", name, "the subnet administrator gives it LID " + lid);
        }
        return lid;
    }

    /** The local port's GID, once a subnet manager has set its prefix. */
    public Gid localGid() {
        return engine.targets().requireActive().gid();
    }

    private static NotFoundException unknown(String name) {
        return new NotFoundException(
                "find",
                name,
                "the subnet administrator knows no path to such a port",
                "Give a port GUID, not an adapter's node GUID, of a port that is up and shares a partition with this one");
    }
}
