package io.ibmad.internal.umad;

import io.ibmad.transport.Adapter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Recognises the card through which a B200 or B300 host manages its NVLink switches. Its ports are InfiniBand and
 * Active, but their fabric is not the cluster's.
 *
 * <p>NVIDIA's fabric manager knows the card by a mark in its vital product data, which only root can read. Otherwise it
 * is known by the shape that such hosts' ibstat shows: a ConnectX-7 with four physical functions, of which two have
 * subnet management disabled.
 */
final class NvlinkBridge {
    private static final String MARK = "SW_MNG";
    private static final String CONNECTX_7 = "MT4129";
    private static final int FUNCTIONS = 4;

    private NvlinkBridge() {}

    static boolean includes(Adapter adapter, List<Adapter> adapters, Sysfs sysfs) {
        List<Adapter> enabled = new ArrayList<>();
        int disabled = 0;
        for (Adapter function : adapters) {
            if (!shareACard(function, adapter) || function.ports().isEmpty()) {
                continue;
            }
            if (PortRoles.sendsSmps(function.ports().getFirst(), adapters)) {
                enabled.add(function);
            } else if (!sysfs.isVirtualFunction(function)) {
                disabled++;
            }
        }
        // Vital product data is slow to read, so an ordinary card's is left alone.
        if (disabled == 0) {
            return false;
        }
        try {
            for (Adapter function : enabled) {
                if (sysfs.vitalProductData(function).contains(MARK)) {
                    return true;
                }
            }
            return false;
        } catch (IOException _) {
            return adapter.model().equals(CONNECTX_7) && enabled.size() == 2 && disabled == 2;
        }
    }

    /** The functions of one card have consecutive GUIDs. */
    private static boolean shareACard(Adapter one, Adapter other) {
        return one.model().equals(other.model())
                && Math.abs(one.nodeGuid().value() - other.nodeGuid().value()) < FUNCTIONS;
    }
}
