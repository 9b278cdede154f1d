package io.ibmad.internal.engine;

import io.ibmad.mad.MadHeader;
import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.Method;

/** Tells what a read-only fabric may send. It judges the very bytes, so no way of building a MAD gets past it. */
final class WriteGuard {
    private static final int GET_TRACE_TABLE = 0x13;
    private static final int GET_MULTI = 0x14;
    private static final int INFORM_INFO = 0x0003;

    private WriteGuard() {}

    static boolean changesNothing(byte[] mad) {
        long method = MadHeader.METHOD.get(mad, 0);
        if (MadHeader.MANAGEMENT_CLASS.get(mad, 0) != ManagementClass.ADMINISTRATION.code()) {
            return method == Method.GET.code();
        }
        boolean subscription = method == Method.SET.code() && MadHeader.ATTRIBUTE_ID.get(mad, 0) == INFORM_INFO;
        return subscription
                || method == Method.GET.code()
                || method == Method.GET_TABLE.code()
                || method == GET_TRACE_TABLE
                || method == GET_MULTI;
    }
}
