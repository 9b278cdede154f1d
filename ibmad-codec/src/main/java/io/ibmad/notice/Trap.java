package io.ibmad.notice;

import io.ibmad.address.Lid;
import io.ibmad.attribute.AttributeBuilder;
import java.util.Arrays;
import java.util.Optional;

/** The generic traps of subnet management. Each has a {@link TrapEvent} of the same name, which describes it. */
public enum Trap {
    GID_IN_SERVICE(64, Kind.MANAGEMENT),
    GID_OUT_OF_SERVICE(65, Kind.MANAGEMENT),
    MULTICAST_GROUP_CREATED(66, Kind.MANAGEMENT),
    MULTICAST_GROUP_DELETED(67, Kind.MANAGEMENT),
    PORT_STATE_CHANGED(128, Kind.URGENT),
    LINK_INTEGRITY_THRESHOLD(129, Kind.URGENT),
    BUFFER_OVERRUN_THRESHOLD(130, Kind.URGENT),
    FLOW_CONTROL_TIMEOUT(131, Kind.URGENT),
    LOCAL_CHANGES(144, Kind.INFORMATIONAL),
    SYSTEM_IMAGE_GUID_CHANGED(145, Kind.INFORMATIONAL),
    BAD_M_KEY(256, Kind.SECURITY),
    BAD_P_KEY(257, Kind.SECURITY),
    BAD_Q_KEY(258, Kind.SECURITY),
    BAD_P_KEY_AT_SWITCH(259, Kind.SECURITY);

    /** Values of {@link Notice#noticeType()}. */
    private static final class Kind {
        static final int URGENT = 1;
        static final int SECURITY = 2;
        static final int MANAGEMENT = 3;
        static final int INFORMATIONAL = 4;
    }

    private final int number;
    private final int noticeType;

    Trap(int number, int noticeType) {
        this.number = number;
        this.noticeType = noticeType;
    }

    /** The trap that a notice carries; empty for a vendor's, or one newer than this library. */
    public static Optional<Trap> of(Notice notice) {
        return Arrays.stream(values())
                .filter(trap -> notice.isGeneric() && trap.number == notice.trapNumber())
                .findFirst();
    }

    /** The number in the specification. */
    public int number() {
        return number;
    }

    /**
     * Starts a notice of this trap, to be completed with its {@link TrapDetails}.
     *
     * @param producerType as {@link Notice#producerType()} gives it
     */
    public AttributeBuilder<Notice> notice(int producerType, Lid issuer) {
        return Notice.TYPE
                .builder()
                .set(Notice.IS_GENERIC, true)
                .set(Notice.NOTICE_TYPE, noticeType)
                .set(Notice.PRODUCER_TYPE, producerType)
                .set(Notice.TRAP_NUMBER, number)
                .set(Notice.ISSUER_LID, issuer.value());
    }
}
