package io.ibmad.notice;

import static io.ibmad.notice.TrapDetails.ATTRIBUTE_ID;
import static io.ibmad.notice.TrapDetails.CAPABILITY_MASK;
import static io.ibmad.notice.TrapDetails.CHANGE_FLAGS;
import static io.ibmad.notice.TrapDetails.DESTINATION_LID;
import static io.ibmad.notice.TrapDetails.ENFORCING_LID;
import static io.ibmad.notice.TrapDetails.ENFORCING_PORT;
import static io.ibmad.notice.TrapDetails.GID;
import static io.ibmad.notice.TrapDetails.LID;
import static io.ibmad.notice.TrapDetails.METHOD;
import static io.ibmad.notice.TrapDetails.OTHER_LOCAL_CHANGES;
import static io.ibmad.notice.TrapDetails.PORT;
import static io.ibmad.notice.TrapDetails.P_KEY;
import static io.ibmad.notice.TrapDetails.SWITCH_LID;
import static io.ibmad.notice.TrapDetails.SYSTEM_IMAGE_GUID;

import io.ibmad.address.Gid;
import io.ibmad.address.Guid;
import io.ibmad.address.Lid;
import io.ibmad.mad.Method;

/** Something that happened in the fabric: a {@link Notice} with its details decoded. */
public sealed interface TrapEvent {
    /** The notice as it arrived, which names its issuer. */
    Notice notice();

    /** Trap 64: an end port has become reachable. */
    record GidInService(Gid gid, Notice notice) implements TrapEvent {}

    /** Trap 65: an end port is no longer reachable. */
    record GidOutOfService(Gid gid, Notice notice) implements TrapEvent {}

    /** Trap 66: a multicast group has come into being. */
    record MulticastGroupCreated(Gid mgid, Notice notice) implements TrapEvent {}

    /** Trap 67: a multicast group is gone. */
    record MulticastGroupDeleted(Gid mgid, Notice notice) implements TrapEvent {}

    /** Trap 128: at least one link of a switch went up or down. The trap does not say which. */
    record PortStateChanged(Lid switchLid, Notice notice) implements TrapEvent {}

    /** Trap 129: a port saw more physical errors than its threshold allows. */
    record LinkIntegrityThreshold(Lid lid, int port, Notice notice) implements TrapEvent {}

    /** Trap 130: a port's receive buffer overran more often than its threshold allows. */
    record BufferOverrunThreshold(Lid lid, int port, Notice notice) implements TrapEvent {}

    /** Trap 131: a switch port's peer stopped sending flow control updates. */
    record FlowControlTimeout(Lid lid, int port, Notice notice) implements TrapEvent {}

    /**
     * Trap 144: a port's capabilities or settings have changed.
     *
     * @param changeFlags 1 node description, 2 enabled widths, 4 enabled speeds, 8 subnet manager's priority
     */
    record LocalChanges(Lid lid, int capabilityMask, int changeFlags, Notice notice) implements TrapEvent {
        /** Whether the node has a new description. */
        public boolean isDescriptionChanged() {
            return (changeFlags & 1) != 0;
        }
    }

    /** Trap 145: a node has a new system image GUID. */
    record SystemImageGuidChanged(Lid lid, Guid systemImageGuid, Notice notice) implements TrapEvent {}

    /** Trap 256: the issuer refused a subnet management request for its M_Key. */
    record BadMKey(Lid source, Method method, int attributeId, Notice notice) implements TrapEvent {}

    /** Trap 257: an end port dropped a packet for its P_Key. */
    record BadPKey(Lid source, Lid destination, int pKey, Notice notice) implements TrapEvent {}

    /** Trap 258: an end port dropped a packet for its Q_Key. */
    record BadQKey(Lid source, Lid destination, Notice notice) implements TrapEvent {}

    /** Trap 259: a switch port dropped a packet for its P_Key. */
    record BadPKeyAtSwitch(Lid switchLid, int port, Notice notice) implements TrapEvent {}

    /** A vendor's trap, or one that this library does not know. */
    record Unknown(Notice notice) implements TrapEvent {}

    /** Decodes any notice. */
    static TrapEvent of(Notice notice) {
        return Trap.of(notice).map(trap -> decode(trap, notice)).orElseGet(() -> new Unknown(notice));
    }

    private static TrapEvent decode(Trap trap, Notice notice) {
        Lid lid = notice.lid(LID);
        return switch (trap) {
            case GID_IN_SERVICE -> new GidInService(notice.gid(GID), notice);
            case GID_OUT_OF_SERVICE -> new GidOutOfService(notice.gid(GID), notice);
            case MULTICAST_GROUP_CREATED -> new MulticastGroupCreated(notice.gid(GID), notice);
            case MULTICAST_GROUP_DELETED -> new MulticastGroupDeleted(notice.gid(GID), notice);
            case PORT_STATE_CHANGED -> new PortStateChanged(notice.lid(SWITCH_LID), notice);
            case LINK_INTEGRITY_THRESHOLD -> new LinkIntegrityThreshold(lid, notice.number(PORT), notice);
            case BUFFER_OVERRUN_THRESHOLD -> new BufferOverrunThreshold(lid, notice.number(PORT), notice);
            case FLOW_CONTROL_TIMEOUT -> new FlowControlTimeout(lid, notice.number(PORT), notice);
            case LOCAL_CHANGES ->
                new LocalChanges(
                        lid,
                        notice.number(CAPABILITY_MASK),
                        notice.get(OTHER_LOCAL_CHANGES) == 0 ? 0 : notice.number(CHANGE_FLAGS),
                        notice);
            case SYSTEM_IMAGE_GUID_CHANGED ->
                new SystemImageGuidChanged(lid, new Guid(notice.get(SYSTEM_IMAGE_GUID)), notice);
            case BAD_M_KEY -> new BadMKey(lid, Method.of(notice.number(METHOD)), notice.number(ATTRIBUTE_ID), notice);
            case BAD_P_KEY -> new BadPKey(lid, notice.lid(DESTINATION_LID), notice.number(P_KEY), notice);
            case BAD_Q_KEY -> new BadQKey(lid, notice.lid(DESTINATION_LID), notice);
            case BAD_P_KEY_AT_SWITCH ->
                new BadPKeyAtSwitch(notice.lid(ENFORCING_LID), notice.number(ENFORCING_PORT), notice);
        };
    }
}
