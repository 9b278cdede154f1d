package io.ibmad.internal.smp;

import io.ibmad.address.DirectedRoute;
import io.ibmad.address.Lid;
import io.ibmad.address.NodePort;
import io.ibmad.attribute.AttributeBuilder;
import io.ibmad.failure.MadTimeoutException;
import io.ibmad.failure.NotSupportedException;
import io.ibmad.failure.PortUnavailableException;
import io.ibmad.internal.engine.Engine;
import io.ibmad.link.LinkModes;
import io.ibmad.link.LinkSpeed;
import io.ibmad.link.LinkSpeed.Family;
import io.ibmad.link.LinkStatus;
import io.ibmad.link.LinkWidth;
import io.ibmad.link.PhysicalState;
import io.ibmad.link.PortState;
import io.ibmad.smp.MellanoxExtendedPortInfo;
import io.ibmad.smp.NodeInfo;
import io.ibmad.smp.PortAttributes;
import io.ibmad.smp.PortCapability;
import io.ibmad.smp.PortChange;
import io.ibmad.smp.PortInfo;
import io.ibmad.smp.SwitchInfo;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntSupplier;

/** Changes a port. A Set writes all of PortInfo, so each change reads it first, and checks what it is about to do. */
public final class PortControl {
    private static final String CHANGE = "change";

    /** Agents refuse a Set with LID 0, so a port without a LID needs a stand-in. This is the one that ibportstate uses. */
    private static final int PLACEHOLDER_LID = 0x1234;

    private final Engine engine;
    private final SmpClient client;
    private final Ports ports;

    /** Works through this client. */
    public PortControl(Engine engine, SmpClient client, Ports ports) {
        this.engine = engine;
        this.client = client;
        this.ports = ports;
    }

    /** Makes any change. */
    public PortInfo change(NodePort port, PortChange change) {
        return open(port).apply(change);
    }

    /** Starts a port polling, only if it is disabled. */
    public PortInfo enable(NodePort port) {
        Subject subject = open(port);
        PortInfo info = subject.now.info();
        return info.physicalState().equals(PhysicalState.DISABLED) ? subject.apply(PortChange.RESET) : info;
    }

    /** Enables exactly these widths. */
    public PortInfo setWidths(NodePort port, Set<LinkWidth> widths) {
        int mask = LinkModes.of(requireAny(widths, "width"), List.of()).widthMask();
        Subject subject = open(port);
        subject.requireSupported(widths, subject.now.link().supported().widths());
        return subject.apply(PortChange.NONE.with(PortInfo.LINK_WIDTH_ENABLED, mask));
    }

    /** Enables these speeds, and disables the others as far as the fields allow. */
    public PortInfo setSpeeds(NodePort port, Set<LinkSpeed> speeds) {
        LinkModes wanted = LinkModes.of(List.of(), requireAny(speeds, "speed"));
        Subject subject = open(port);
        LinkStatus link = subject.now.link();
        if (subject.now.mellanoxUnanswered()) {
            throw subject.refusal("the device did not say whether it has FDR10", "Try again, or set PortInfo's fields");
        }
        subject.requireSupported(speeds, link.supported().speeds());
        if (wanted.speedMask(Family.EXTENDED_2) == 0 && link.enabled().speedMask(Family.EXTENDED_2) != 0) {
            throw subject.refusal("no code is known that disables XDR", "Keep XDR among the speeds");
        }
        PortChange change = PortChange.NONE
                .with(PortInfo.LINK_SPEED_ENABLED, wanted.speedMask(Family.LEGACY))
                .with(PortInfo.LINK_SPEED_EXT_ENABLED_2, wanted.speedMask(Family.EXTENDED_2));
        if (link.supported().speedMask(Family.EXTENDED) != 0) {
            int mask = wanted.speedMask(Family.EXTENDED);
            change = change.with(PortInfo.LINK_SPEED_EXT_ENABLED, mask == 0 ? PortInfo.NO_EXTENDED_SPEEDS : mask);
        }
        if (link.supported().speedMask(Family.MELLANOX) != 0) {
            change = change.withFdr10(speeds.contains(LinkSpeed.FDR10));
        }
        return subject.apply(change);
    }

    private static <T> Set<T> requireAny(Set<T> modes, String what) {
        if (modes.isEmpty()) {
            throw new IllegalArgumentException("a link needs at least one " + what);
        }
        return modes;
    }

    private Subject open(NodePort port) {
        engine.settings().requireWrites(CHANGE, port.toString());
        NodePort resolved = new NodePort(client.resolve(port.node()), port.port());
        PortAttributes now = ports.read(resolved);
        Ports.requireReachable(CHANGE, resolved, now.node());
        return new Subject(resolved, now);
    }

    /** A port that has just been read. */
    private final class Subject {
        final NodePort port;
        final PortAttributes now;

        Subject(NodePort port, PortAttributes now) {
            this.port = port;
            this.now = now;
        }

        PortInfo apply(PortChange change) {
            PortInfo request = change.applyTo(unchanged(change));
            Optional<MellanoxExtendedPortInfo> vendorRequest = change.fdr10().map(this::withFdr10);
            checkKey(change);
            if (now.number() == 0 && request.physicalState().code() != 0) {
                throw refusal("port 0 of a switch has no link to disable or reset", "Choose an external port");
            }
            if (!change.isForced() && isWayIn()) {
                checkStaysReachable(request, vendorRequest);
            }
            vendorRequest.ifPresent(vendor -> client.set(vendor, port.node(), now.number()));
            boolean extended = now.endPort().has(PortCapability.EXTENDED_SPEEDS);
            int modifier = PortInfo.modifier(port.port(), extended);
            try {
                return client.set(request, port.node(), modifier);
            } catch (MadTimeoutException e) {
                return afterLostReply(request, modifier).orElseThrow(() -> e);
            }
        }

        /** A Set that changes a port's state is sent only once. If its reply is lost, the port may show that it applied. */
        private Optional<PortInfo> afterLostReply(PortInfo request, int modifier) {
            if (SmpSet.isRepeatable(request)) {
                return Optional.empty();
            }
            PortInfo after;
            try {
                after = client.get(PortInfo.TYPE, port.node(), modifier);
            } catch (MadTimeoutException | PortUnavailableException _) {
                return Optional.empty();
            }
            PortInfo before = now.info();
            boolean applied;
            if (before.physicalState().equals(PhysicalState.DISABLED)) {
                applied = !after.physicalState().equals(PhysicalState.DISABLED);
            } else if (request.physicalState().equals(PhysicalState.POLLING)
                    || request.portState().equals(PortState.DOWN)) {
                applied = after.portState().code() < before.portState().code();
            } else {
                applied = after.portState().equals(request.portState());
            }
            return applied ? Optional.of(after) : Optional.empty();
        }

        /** The Set that changes nothing. Echoing a state back would be refused, or would bounce the link. */
        private PortInfo unchanged(PortChange change) {
            AttributeBuilder<PortInfo> request = now.info().toBuilder()
                    .set(PortInfo.PORT_STATE, 0)
                    .set(PortInfo.PHYSICAL_STATE, 0)
                    .set(PortInfo.LINK_WIDTH_ENABLED, 0)
                    .set(PortInfo.LINK_SPEED_ENABLED, 0)
                    .set(PortInfo.LINK_SPEED_EXT_ENABLED, 0)
                    .set(PortInfo.LINK_SPEED_EXT_ENABLED_2, 0)
                    .set(PortInfo.CLIENT_REREGISTER, false);
            // On the external port of a switch, these two fields address nothing.
            IntSupplier standIn = now.isEndPort() ? this::unusedLid : () -> PLACEHOLDER_LID;
            if (!now.info().lid().isUnicast() && !change.sets(PortInfo.LID)) {
                request.set(PortInfo.LID, standIn.getAsInt());
            }
            if (!now.info().masterSmLid().isUnicast() && !change.sets(PortInfo.MASTER_SM_LID)) {
                Lid manager = engine.targets().localPort().smLid();
                request.set(PortInfo.MASTER_SM_LID, manager.isUnicast() ? manager.value() : standIn.getAsInt());
            }
            return request.build();
        }

        /** A subnet manager routes every LID that it has given out, so none above the top of a switch's table is in use. */
        private int unusedLid() {
            int top = nearestSwitch()
                    .map(route -> client.get(SwitchInfo.TYPE, route, 0).lastUnicastLid())
                    .orElse(0);
            int size = 1 << now.info().lmc();
            int lid = Math.ceilDiv(Math.max(PLACEHOLDER_LID, top + 1), size) * size;
            if (lid > Lid.LAST_UNICAST.value()) {
                throw refusal("the port has no LID, and none is known to be free", "Set its LID with the change");
            }
            return lid;
        }

        private Optional<DirectedRoute> nearestSwitch() {
            NodeInfo local = client.get(NodeInfo.TYPE, DirectedRoute.LOCAL, 0);
            if (local.isSwitch()) {
                return Optional.of(DirectedRoute.LOCAL);
            }
            return Optional.of(DirectedRoute.of(local.localPortNum()))
                    .filter(_ -> client.get(PortInfo.TYPE, DirectedRoute.LOCAL, 0)
                            .physicalState()
                            .equals(PhysicalState.LINK_UP))
                    .filter(route -> client.get(NodeInfo.TYPE, route, 0).isSwitch());
        }

        private MellanoxExtendedPortInfo withFdr10(boolean enabled) {
            return now
                    .mellanox()
                    .orElseThrow(() -> refusal("the device has no FDR10, or did not say so", ""))
                    .toBuilder()
                    .set(MellanoxExtendedPortInfo.STATE_CHANGE_ENABLE, LinkSpeed.FDR10.code())
                    .set(MellanoxExtendedPortInfo.LINK_SPEED_ENABLED, enabled)
                    .build();
        }

        private void checkKey(PortChange change) {
            long ours = engine.settings().keys().keyOf(client.target(port.node()));
            long shown = now.endPort().mKey();
            if (shown != 0 && shown != ours) {
                throw refusal("the node's M_Key is not the one given, so it would ignore the Set", "Give its M_Key");
            }
            // A protected port shows 0 both when it has no key and when ours is wrong. Writing 0 back could clear
            // its key, and writing ours could give it one.
            boolean mayBeHidden = shown == 0 && ours != 0 && now.endPort().mKeyProtectBits() != 0;
            if (mayBeHidden && now.isEndPort() && !change.sets(PortInfo.M_KEY)) {
                throw refusal(
                        "the port hides its M_Key or has none, and a Set would overwrite it",
                        "Check the M_Key given; give none if the port has none");
            }
        }

        /** The local node stays within reach whatever happens to its links. */
        private boolean isWayIn() {
            long local = engine.targets().localPort().gid().interfaceId();
            return now.number() == now.node().localPortNum()
                    && now.node().portGuid().value() != local;
        }

        private void checkStaysReachable(PortInfo request, Optional<MellanoxExtendedPortInfo> vendorRequest) {
            String remedy = "Change the port at the other end of the link, take another route, or force the change";
            if (request.physicalState().equals(PhysicalState.DISABLED)
                    || request.physicalState().equals(PhysicalState.SLEEP)) {
                throw refusal("the request enters the node by this port, so none could switch it on again", remedy);
            }
            LinkStatus link = now.link();
            if (drops(link.width(), link.speed(), request, vendorRequest)) {
                throw refusal(
                        "the request enters the node by this port, which may not train again without " + link.width()
                                + " " + link.speed(),
                        remedy);
            }
        }

        private static boolean drops(
                LinkWidth width, LinkSpeed speed, PortInfo request, Optional<MellanoxExtendedPortInfo> vendorRequest) {
            boolean dropsSpeed = switch (speed.family()) {
                case LEGACY -> lacks(request.linkSpeedEnabled(), speed.code());
                case MELLANOX ->
                    vendorRequest
                            .filter(vendor -> vendor.linkSpeedEnabled() == 0)
                            .isPresent();
                case EXTENDED ->
                    request.linkSpeedExtEnabled() == PortInfo.NO_EXTENDED_SPEEDS
                            || lacks(request.linkSpeedExtEnabled(), speed.code());
                case EXTENDED_2 -> lacks(request.linkSpeedExtEnabled2(), speed.code());
            };
            return dropsSpeed || lacks(request.linkWidthEnabled(), width.code());
        }

        /** A mask of zero changes nothing. */
        private static boolean lacks(int mask, int code) {
            return mask != 0 && (mask & code) == 0;
        }

        <T> void requireSupported(Set<T> wanted, List<T> supported) {
            if (!supported.containsAll(wanted)) {
                throw refusal("the port supports only " + supported, "");
            }
        }

        NotSupportedException refusal(String problem, String remedy) {
            return new NotSupportedException(CHANGE, port.toString(), problem, remedy);
        }
    }
}
