package io.ibmad.internal.engine;

import io.ibmad.internal.register.Access;
import io.ibmad.internal.register.Registers;
import io.ibmad.mad.ClassPortInfo;
import io.ibmad.mad.MadHeader;
import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.Method;
import io.ibmad.vendor.GeneralInfo;

/** Tells what a read-only fabric may send. It judges the encoded bytes, so the rule holds however a MAD was built. */
public final class WriteGuard {
    private static final int GET_TRACE_TABLE = 0x13;
    private static final int GET_MULTI = 0x14;
    private static final int INFORM_INFO = 0x0003;

    /** Mellanox's SMP for chip memory, where reading a semaphore takes it. */
    private static final int CHIP_MEMORY = 0xff50;

    /** Mellanox's SMP that carries a register, with a method of its own inside. */
    private static final int REGISTER_ACCESS = 0xff52;

    /** A node counts congestion events from the last time that it sent its log, so reading the log resets the count. */
    private static final int CONGESTION_LOG = 0x0013;

    /** A constant of its own, so that a program which never uses the class does not load GeneralInfo. */
    private static final int MELLANOX_CLASS = 0x0a;

    private WriteGuard() {}

    /** Whether the MAD leaves the fabric as it is. A subscription to traps counts as that. */
    public static boolean changesNothing(byte[] mad) {
        long method = MadHeader.METHOD.get(mad, 0);
        if (MadHeader.MANAGEMENT_CLASS.get(mad, 0) != ManagementClass.ADMINISTRATION.code()) {
            return method == Method.GET.code() && isHarmlessGet(mad);
        }
        boolean subscription = method == Method.SET.code() && MadHeader.ATTRIBUTE_ID.get(mad, 0) == INFORM_INFO;
        return subscription
                || method == Method.GET.code()
                || method == Method.GET_TABLE.code()
                || method == GET_TRACE_TABLE
                || method == GET_MULTI;
    }

    /** Some Gets clear counters. In Mellanox's class, only those pass that are known not to. */
    private static boolean isHarmlessGet(byte[] mad) {
        long managementClass = MadHeader.MANAGEMENT_CLASS.get(mad, 0);
        long attribute = MadHeader.ATTRIBUTE_ID.get(mad, 0);
        if (managementClass == MELLANOX_CLASS) {
            return attribute == Access.ATTRIBUTE_ID
                    ? Registers.onlyReads(mad)
                    : attribute == GeneralInfo.TYPE.id() || attribute == ClassPortInfo.TYPE.id();
        }
        if (managementClass == ManagementClass.CONGESTION_CONTROL.code()) {
            return attribute != CONGESTION_LOG;
        }
        boolean isSmp = managementClass == ManagementClass.SUBNET.code()
                || managementClass == ManagementClass.SUBNET_DIRECTED.code();
        return !isSmp || (attribute != CHIP_MEMORY && attribute != REGISTER_ACCESS);
    }
}
