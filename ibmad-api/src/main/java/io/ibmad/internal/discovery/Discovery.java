package io.ibmad.internal.discovery;

import io.ibmad.address.DirectedRoute;
import io.ibmad.failure.IbmadException;
import io.ibmad.failure.MadStatusException;
import io.ibmad.failure.MadTimeoutException;
import io.ibmad.failure.MalformedMadException;
import io.ibmad.failure.NotFoundException;
import io.ibmad.failure.Outcome;
import io.ibmad.failure.PortUnavailableException;
import io.ibmad.internal.engine.AttributeQuery;
import io.ibmad.internal.engine.Engine;
import io.ibmad.internal.engine.Target;
import io.ibmad.internal.sa.SaClient;
import io.ibmad.mad.ClassPortInfo;
import io.ibmad.mad.ManagementClass;
import io.ibmad.sa.SaQuery;
import io.ibmad.sa.record.LinkRecord;
import io.ibmad.topology.Gap;
import io.ibmad.topology.PortId;
import io.ibmad.topology.Topology;
import io.ibmad.transport.LocalPort;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Finds the fabric by a {@link Walk}, or from the {@link AdministratorRecords} where SMPs get nowhere. */
public final class Discovery {
    private final Engine engine;
    private final SaClient administrator;

    /** Prepares one discovery. */
    public Discovery(Engine engine) {
        this.engine = engine;
        this.administrator = new SaClient(engine);
    }

    /** Runs on this thread, and tells the observer the number of nodes found and of requests ended. */
    public Topology run(BiConsumer<Integer, Integer> observer) {
        Walk walk = new Walk(engine.targets(), false);
        engine.run(walk, engine.settings().deadline(), () -> observer.accept(walk.nodesFound(), walk.requestsEnded()));
        Topology walked;
        try {
            walked = walk.topology();
        } catch (PortUnavailableException e) {
            if (e.reason() != PortUnavailableException.Reason.SMPS_BLOCKED) {
                throw e;
            }
            Outcome<Topology> recorded = fromRecords(e);
            return recorded.toOptional()
                    .orElseThrow(() -> withoutRecordsToo(e, recorded.failure().orElseThrow()));
        } catch (MadTimeoutException e) {
            if (Outcome.Kind.of(e) != Outcome.Kind.FAILED) {
                throw e;
            }
            return fromRecords(
                            unanswered("this host's own adapter answers none", "Give the fabric's M_Key if it has one"))
                    .toOptional()
                    .orElseThrow(() -> e);
        }
        PortUnavailableException blocked = walked.nodes().size() > 1 ? null : obstacleAtFirstHop(walked);
        // What the walk did see is worth having, and its gap says that it saw no more.
        return blocked == null ? walked : fromRecords(blocked).orElse(walked);
    }

    /** Sees only the local port and the port at the far end of its cable. It never asks the subnet administrator. */
    public Topology firstCable() {
        Walk walk = new Walk(engine.targets(), true);
        engine.run(walk);
        return walk.topology();
    }

    private Outcome<Topology> fromRecords(PortUnavailableException blocked) {
        try {
            // A table is waited for much longer than one record, so silence is found out with one record.
            administrator.classPortInfo();
            return new Outcome.Success<>(AdministratorRecords.read(engine, blocked));
        } catch (MadTimeoutException
                | MadStatusException
                | MalformedMadException
                | NotFoundException
                | PortUnavailableException e) {
            return new Outcome.Failure<>(e);
        }
    }

    private static IbmadException withoutRecordsToo(PortUnavailableException blocked, IbmadException records) {
        return records instanceof PortUnavailableException
                ? records
                : new PortUnavailableException(
                        blocked.reason(),
                        blocked.operation(),
                        blocked.target(),
                        blocked.problem() + "; nor does the subnet administrator give its records: "
                                + records.problem(),
                        "Give a saved topology, which is enough for reading counters, or the SM_Key if the administrator needs it");
    }

    /** Why no SMP passed the first cable, or null if the node at its far end answers nothing else either. */
    private @Nullable PortUnavailableException obstacleAtFirstHop(Topology walked) {
        for (Gap gap : walked.gaps()) {
            if (gap instanceof Gap.UnknownPeer(PortId port, DirectedRoute _, IbmadException cause)) {
                if (cause instanceof PortUnavailableException refusal
                        && refusal.reason() == PortUnavailableException.Reason.SMPS_BLOCKED) {
                    return refusal;
                }
                if (Outcome.Kind.of(cause) == Outcome.Kind.FAILED && peerHasCounters(port)) {
                    return unanswered(
                            "the next node answers none, although its counters answer",
                            "This host may block SMPs, or the fabric may need an M_Key; if neither is so, restart that node");
                }
                return null;
            }
        }
        return null;
    }

    private boolean peerHasCounters(PortId port) {
        LocalPort local = engine.targets().localPort();
        if (!local.state().isActive() || !local.smLid().isUnicast()) {
            return false;
        }
        try {
            LinkRecord link = administrator.get(SaQuery.of(LinkRecord.TYPE)
                    .where(LinkRecord.FROM_LID, local.lid())
                    .where(LinkRecord.FROM_PORT, port.number()));
            if (!link.toLid().isUnicast()) {
                return false;
            }
            Target peer = engine.targets().general(ManagementClass.PERFORMANCE, link.toLid());
            engine.call(new AttributeQuery<>(peer, ClassPortInfo.TYPE, 0));
            return true;
        } catch (MadTimeoutException | MadStatusException | MalformedMadException | NotFoundException _) {
            return false;
        }
    }

    private PortUnavailableException unanswered(String problem, String remedy) {
        return new PortUnavailableException(
                PortUnavailableException.Reason.SMPS_BLOCKED,
                "send SMPs from",
                engine.targets().localPort().name(),
                problem,
                remedy);
    }
}
