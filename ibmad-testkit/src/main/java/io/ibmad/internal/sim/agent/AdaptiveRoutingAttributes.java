package io.ibmad.internal.sim.agent;

import io.ibmad.internal.sim.model.Node;
import io.ibmad.internal.sim.wire.Refusal;
import io.ibmad.internal.sim.wire.Request;
import io.ibmad.link.LinkSpeed;
import io.ibmad.smp.AdaptiveRoutingInfo;
import io.ibmad.smp.MellanoxCapabilities;

/** What Mellanox's switches from EDR on say of adaptive routing. Packets follow the linear table whatever they say. */
public final class AdaptiveRoutingAttributes {
    private static final int LATER_REVISION = 1 << 2;

    private AdaptiveRoutingAttributes() {}

    /** Makes a switch report adaptive routing as on or off, until it restarts. */
    public static void enable(Node node, boolean enabled) {
        if (!canAdapt(node)) {
            throw new IllegalArgumentException(
                    node + " has no adaptive routing: only Mellanox's switches from EDR on do");
        }
        node.write(
                AdaptiveRoutingInfo.TYPE
                        .builder()
                        .set(AdaptiveRoutingInfo.ENABLED, enabled)
                        .build(),
                0);
    }

    static MellanoxCapabilities capabilities(Request request) throws Refusal {
        Refusal.unlessSupported(canAdapt(request.node()));
        Refusal.unlessValid(request.modifier() == MellanoxCapabilities.MODIFIER);
        return MellanoxCapabilities.TYPE
                .builder()
                .set(MellanoxCapabilities.CAPABILITY_MASK, LATER_REVISION)
                .build();
    }

    static AdaptiveRoutingInfo info(Node node) throws Refusal {
        Refusal.unlessSupported(canAdapt(node));
        return node.writtenOrZero(AdaptiveRoutingInfo.TYPE, 0);
    }

    private static boolean canAdapt(Node node) {
        return node.isSwitch() && node.isMellanox() && node.reaches(LinkSpeed.EDR);
    }
}
