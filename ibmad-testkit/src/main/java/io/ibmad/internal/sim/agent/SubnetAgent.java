package io.ibmad.internal.sim.agent;

import static io.ibmad.internal.sim.wire.Refusal.unlessSupported;
import static io.ibmad.internal.sim.wire.Refusal.unlessValid;

import io.ibmad.address.Lid;
import io.ibmad.address.PKey;
import io.ibmad.attribute.Attribute;
import io.ibmad.attribute.AttributeBuilder;
import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.failure.MadStatus;
import io.ibmad.internal.sim.model.MulticastTable;
import io.ibmad.internal.sim.model.Node;
import io.ibmad.internal.sim.model.Port;
import io.ibmad.internal.sim.model.Subnet;
import io.ibmad.internal.sim.wire.Agent;
import io.ibmad.internal.sim.wire.Refusal;
import io.ibmad.internal.sim.wire.Request;
import io.ibmad.link.LinkSpeed;
import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.Method;
import io.ibmad.mad.SmpHeader;
import io.ibmad.notice.Notice;
import io.ibmad.notice.Trap;
import io.ibmad.notice.TrapDetails;
import io.ibmad.smp.AdaptiveRoutingInfo;
import io.ibmad.smp.LedInfo;
import io.ibmad.smp.MellanoxCapabilities;
import io.ibmad.smp.MellanoxExtendedPortInfo;
import io.ibmad.smp.NodeDescription;
import io.ibmad.smp.NodeInfo;
import io.ibmad.smp.PortCapability;
import io.ibmad.smp.PortInfo;
import io.ibmad.smp.PortInfoExtended;
import io.ibmad.smp.SmInfo;
import io.ibmad.smp.SwitchInfo;
import io.ibmad.smp.table.GuidInfo;
import io.ibmad.smp.table.LinearForwardingBlock;
import io.ibmad.smp.table.MulticastForwardingBlock;
import io.ibmad.smp.table.PKeyBlock;
import io.ibmad.smp.table.SlToVlTable;
import io.ibmad.smp.table.VlArbitrationBlock;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The subnet management agent. Each attribute's method applies a Set, if it is one, and returns the value now. */
public final class SubnetAgent implements Agent {
    private static final int DATA = ManagementClass.SUBNET.dataOffset();
    private static final List<Field<SwitchInfo>> SWITCH_SETTINGS = List.of(
            SwitchInfo.DEFAULT_PORT,
            SwitchInfo.DEFAULT_MULTICAST_PRIMARY_PORT,
            SwitchInfo.DEFAULT_MULTICAST_NOT_PRIMARY_PORT,
            SwitchInfo.LIFE_TIME_VALUE);

    private final Subnet subnet;

    private final Map<Integer, Handler> handlers = new HashMap<>();

    private interface Handler {
        Attribute<?> handle(Request request) throws Refusal;
    }

    public SubnetAgent(Subnet subnet) {
        this.subnet = subnet;

        handlers.put(NodeDescription.TYPE.id(), this::description);
        handlers.put(NodeInfo.TYPE.id(), request -> readOnly(request, Attributes.nodeInfo(request.arrival())));
        handlers.put(SwitchInfo.TYPE.id(), this::switchInfo);
        handlers.put(GuidInfo.TYPE.id(), this::guidInfo);
        handlers.put(PortInfo.TYPE.id(), this::portInfo);
        handlers.put(PortInfoExtended.TYPE.id(), this::portInfoExtended);
        handlers.put(MellanoxExtendedPortInfo.TYPE.id(), this::mellanox);
        handlers.put(PKeyBlock.TYPE.id(), this::pKeys);
        handlers.put(SlToVlTable.TYPE.id(), this::slToVl);
        handlers.put(VlArbitrationBlock.TYPE.id(), this::arbitration);
        handlers.put(LinearForwardingBlock.TYPE.id(), this::linearBlock);
        handlers.put(MulticastForwardingBlock.TYPE.id(), this::multicastBlock);
        handlers.put(LedInfo.TYPE.id(), this::ledInfo);
        handlers.put(
                MellanoxCapabilities.TYPE.id(),
                request -> readOnly(request, AdaptiveRoutingAttributes.capabilities(request)));
        handlers.put(
                AdaptiveRoutingInfo.TYPE.id(),
                request -> readOnly(request, AdaptiveRoutingAttributes.info(request.node())));
        // Traps go out at once, so the queue of notices is always empty.
        handlers.put(
                Notice.TYPE.id(),
                request -> readOnly(request, Notice.TYPE.builder().build()));
    }

    /** Whether an SMP is one that a port passes on to its subnet manager. */
    public static boolean isForManager(Request request) {
        return request.attributeId() == SmInfo.TYPE.id() || request.method() == Method.TRAP.code();
    }

    /** Checks an SMP's M_Key. A wrong one raises trap 256. */
    public static boolean passesKeyCheck(Subnet subnet, Request request) {
        if (request.target().mKey.admits(keyOf(request), request.isSet())) {
            return true;
        }
        subnet.raise(
                request.target(),
                Trap.BAD_M_KEY,
                notice -> notice.set(TrapDetails.LID, request.source().lid())
                        .set(TrapDetails.METHOD, request.method())
                        .set(TrapDetails.ATTRIBUTE_ID, request.attributeId()));
        return false;
    }

    @Override
    public boolean takes(Request request) {
        return !isForManager(request);
    }

    @Override
    public byte @Nullable [] answer(Request request) throws Refusal {
        request.requireGetOrSet(1);
        if (!passesKeyCheck(subnet, request)) {
            return null;
        }
        Handler handler = handlers.get(request.attributeId());
        if (handler == null) {
            throw new Refusal(MadStatus.UNSUPPORTED_ATTRIBUTE);
        }
        Attribute<?> value = handler.handle(request);
        System.arraycopy(
                Arrays.copyOf(value.encode(), SmpHeader.DATA_SIZE), 0, request.mad(), DATA, SmpHeader.DATA_SIZE);
        if (request.isSet()) {
            subnet.pathsChanged();
        }
        return request.respond(MadStatus.OK);
    }

    private NodeDescription description(Request request) throws Refusal {
        if (request.isSet()) {
            unlessSupported(offers(request, PortCapability.SET_NODE_DESCRIPTION));
            LocalChanges.setDescription(
                    subnet, request.node(), data(request, NodeDescription.TYPE).text());
        }
        return Attributes.description(request.node());
    }

    private SwitchInfo switchInfo(Request request) throws Refusal {
        Node node = switchOf(request);
        if (request.isSet()) {
            SwitchInfo set = data(request, SwitchInfo.TYPE);
            int multicastTop = set.multicastFdbTop();
            int multicastEntries = multicastTop - Lid.LAST_UNICAST.value();
            unlessValid(set.linearFdbTop() <= Lid.LAST_UNICAST.value()
                    && (multicastTop == 0 || (multicastEntries >= 0 && multicastEntries <= MulticastTable.CAPACITY)));
            AttributeBuilder<SwitchInfo> settings = SwitchInfo.TYPE.builder();
            SWITCH_SETTINGS.forEach(field -> settings.set(field, set.get(field)));
            node.write(settings.build(), 0);
            node.linearTable().setTop(set.linearFdbTop());
            node.multicastTable().setTop(multicastTop);
            if (set.portStateChange()) {
                node.acknowledgePortStateChange();
            }
        }
        return Attributes.switchInfo(node);
    }

    private GuidInfo guidInfo(Request request) throws Refusal {
        unlessValid(request.modifier() == 0);
        store(request, GuidInfo.TYPE, request.target().number);
        return Attributes.guidInfo(request.target());
    }

    private PortInfo portInfo(Request request) throws Refusal {
        // Older devices take bit 31 for part of the port number.
        unlessValid(request.modifier() >= 0 || request.node().reaches(LinkSpeed.FDR));
        Port port = request.port(request.modifier() & Integer.MAX_VALUE);
        boolean hidesKey = request.target().mKey.isHiddenFrom(keyOf(request));
        if (request.isSet()) {
            PortSetter.apply(data(request, PortInfo.TYPE), request.modifier(), port, subnet);
        }
        PortInfo info = Attributes.portInfo(port, request.arrival().number);
        return hidesKey ? info.toBuilder().set(PortInfo.M_KEY, 0).build() : info;
    }

    private PortInfoExtended portInfoExtended(Request request) throws Refusal {
        unlessSupported(offers(request, PortCapability.PORT_INFO_EXTENDED));
        Port port = request.port(request.modifier());
        if (request.isSet()) {
            PortSetter.apply(data(request, PortInfoExtended.TYPE), port);
        }
        return Attributes.portInfoExtended(port);
    }

    private MellanoxExtendedPortInfo mellanox(Request request) throws Refusal {
        unlessSupported(MellanoxExtendedPortInfo.isKnownTo(Attributes.nodeInfo(request.arrival())));
        Port port = request.port(request.modifier());
        if (request.isSet()) {
            port.enable(LinkFields.enabledBy(data(request, MellanoxExtendedPortInfo.TYPE), port));
            store(request, MellanoxExtendedPortInfo.TYPE, port.number);
        }
        return LinkFields.mellanox(port);
    }

    private PKeyBlock pKeys(Request request) throws Refusal {
        Port port = request.port(request.node().isSwitch() ? request.modifier() >>> Short.SIZE : 0);
        int block = PKeyBlock.blockOf(request.modifier());
        int first = block * PKeyBlock.ENTRIES;
        int capacity = Attributes.keyCapacity(port);
        unlessValid(first < capacity);
        if (request.isSet()) {
            List<PKey> keys = new ArrayList<>(port.pKeys());
            keys.addAll(Collections.nCopies(capacity + PKeyBlock.ENTRIES, new PKey(0)));
            Collections.copy(
                    keys.subList(first, keys.size()),
                    data(request, PKeyBlock.TYPE).keys());
            port.setPKeys(keys.subList(0, capacity));
        }
        return Attributes.pKeys(port, block);
    }

    private SlToVlTable slToVl(Request request) throws Refusal {
        boolean isSwitch = request.node().isSwitch();
        int input = isSwitch ? request.port(SlToVlTable.inputPortOf(request.modifier())).number : 0;
        int output = request.port(isSwitch ? SlToVlTable.outputPortOf(request.modifier()) : 0).number;
        store(request, SlToVlTable.TYPE, SlToVlTable.modifier(input, output));
        return Attributes.slToVl(request.node(), input, output);
    }

    private VlArbitrationBlock arbitration(Request request) throws Refusal {
        Port port = request.port(request.node().isSwitch() ? VlArbitrationBlock.portOf(request.modifier()) : 0);
        int block = VlArbitrationBlock.blockOf(request.modifier());
        unlessValid(Attributes.hasArbiter(port)
                && (block == VlArbitrationBlock.FIRST_LOW_BLOCK || block == VlArbitrationBlock.FIRST_HIGH_BLOCK));
        store(request, VlArbitrationBlock.TYPE, VlArbitrationBlock.modifier(port.number, block));
        return Attributes.arbitration(port, block);
    }

    private LinearForwardingBlock linearBlock(Request request) throws Refusal {
        Node node = switchOf(request);
        int block = request.modifier();
        int size = LinearForwardingBlock.ENTRIES;
        // Some real switches fail a Get past their top, so a reader must not count on it.
        unlessValid(block >= 0
                && block
                        <= (request.isSet()
                                        ? Lid.LAST_UNICAST.value()
                                        : node.linearTable().top())
                                / size);
        if (request.isSet()) {
            node.linearTable()
                    .write(block, data(request, LinearForwardingBlock.TYPE).ports());
        }
        return Attributes.linearBlock(node, block);
    }

    private MulticastForwardingBlock multicastBlock(Request request) throws Refusal {
        Node node = switchOf(request);
        int firstLid = MulticastForwardingBlock.firstLidOf(request.modifier());
        int firstPort = MulticastForwardingBlock.firstPortOf(request.modifier());
        unlessValid(Attributes.hasMulticastBlock(node, firstLid, firstPort));
        if (request.isSet()) {
            int lid = firstLid;
            for (int mask : data(request, MulticastForwardingBlock.TYPE).portMasks()) {
                for (int bit = 0; bit < MulticastForwardingBlock.PORTS_PER_MASK; bit++) {
                    node.multicastTable().set(lid, firstPort + bit, (mask >>> bit & 1) != 0);
                }
                lid++;
            }
        }
        return Attributes.multicastBlock(node, firstLid, firstPort);
    }

    private LedInfo ledInfo(Request request) {
        store(request, LedInfo.TYPE, 0);
        return request.node().writtenOrZero(LedInfo.TYPE, 0);
    }

    private static <A> A readOnly(Request request, A attribute) throws Refusal {
        unlessSupported(!request.isSet());
        return attribute;
    }

    private static Node switchOf(Request request) throws Refusal {
        unlessSupported(request.node().isSwitch());
        return request.node();
    }

    private static boolean offers(Request request, PortCapability capability) {
        return Attributes.capabilities(request.target()).contains(capability);
    }

    private static long keyOf(Request request) {
        return SmpHeader.M_KEY.get(request.mad(), 0);
    }

    private static <A extends Attribute<A>> void store(Request request, AttributeType<A> type, int instance) {
        if (request.isSet()) {
            request.node().write(data(request, type), instance);
        }
    }

    private static <A extends Attribute<A>> A data(Request request, AttributeType<A> type) {
        return type.decode(request.mad(), DATA);
    }
}
