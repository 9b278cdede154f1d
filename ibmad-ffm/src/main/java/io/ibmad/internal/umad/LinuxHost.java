package io.ibmad.internal.umad;

import io.ibmad.failure.PortUnavailableException;
import io.ibmad.failure.PortUnavailableException.Reason;
import io.ibmad.internal.linux.SystemCalls;
import io.ibmad.transport.Adapter;
import io.ibmad.transport.Host;
import io.ibmad.transport.LocalPort;
import io.ibmad.transport.MadTransport;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The machine that this process runs on. */
public final class LinuxHost implements Host {
    private static final int IS_SM_DISABLED = 1 << 10;
    private static final int IS_COMMUNICATION_MANAGEMENT_SUPPORTED = 1 << 16;

    private final SystemCalls calls;

    /** Reaches the machine through these calls. */
    public LinuxHost(SystemCalls calls) {
        this.calls = calls;
    }

    @Override
    public List<Adapter> adapters() {
        Sysfs sysfs = new Sysfs(calls);
        List<Adapter> adapters = new ArrayList<>();
        for (String name : sysfs.adapterNames()) {
            adapters.add(sysfs.adapter(name));
        }
        return List.copyOf(adapters);
    }

    @Override
    public MadTransport open(String adapter, int number) {
        Sysfs sysfs = new Sysfs(calls);
        LocalPort port = find(sysfs, adapter, number);
        LocalPort partner = partnerOf(sysfs, port);
        boolean isGeneral = lacksSubnetManagement(port);
        List<LocalPort> sides =
                partner == null ? List.of(port) : isGeneral ? List.of(port, partner) : List.of(partner, port);
        List<UmadDevice> devices = new ArrayList<>();
        try {
            for (LocalPort side : sides) {
                devices.add(new UmadDevice(calls, devicePath(sysfs, side), side.name()));
            }
            return new UmadTransport(calls, sysfs, sides.getFirst(), devices);
        } catch (RuntimeException e) {
            devices.forEach(UmadDevice::close);
            throw e;
        }
    }

    private static LocalPort find(Sysfs sysfs, String adapter, int number) {
        String problem = "there is no such adapter";
        if (sysfs.adapterNames().contains(adapter)) {
            try {
                return sysfs.port(adapter, number);
            } catch (IOException e) {
                problem = String.valueOf(e.getMessage());
            }
        }
        throw new PortUnavailableException(
                Reason.UNKNOWN_PORT, "open", adapter + " port " + number, problem, "List the ports with ibmad ibstat");
    }

    /**
     * A multi-plane adapter (ConnectX-8) appears as two devices with one port GUID: one for general services, which
     * has subnet management disabled, and one for subnet management alone, with a port for each plane.
     */
    private static @Nullable LocalPort partnerOf(Sysfs sysfs, LocalPort port) {
        boolean ordinary =
                !lacksSubnetManagement(port) && (port.capabilityMask() & IS_COMMUNICATION_MANAGEMENT_SUPPORTED) != 0;
        if (ordinary || port.guid().value() == 0) {
            return null;
        }
        LocalPort partner = null;
        for (String name : sysfs.adapterNames()) {
            for (LocalPort other : name.equals(port.adapter())
                    ? List.<LocalPort>of()
                    : sysfs.adapter(name).ports()) {
                if (other.guid().value() == port.guid().value()
                        && lacksSubnetManagement(other) != lacksSubnetManagement(port)
                        && (partner == null
                                || (other.state().isUp() && !partner.state().isUp()))) {
                    partner = other;
                }
            }
        }
        return partner;
    }

    private static boolean lacksSubnetManagement(LocalPort port) {
        return (port.capabilityMask() & IS_SM_DISABLED) != 0;
    }

    private static String devicePath(Sysfs sysfs, LocalPort port) {
        String path = sysfs.umadDevice(port).orElse(null);
        if (path != null) {
            return path;
        }
        throw sysfs.isUmadLoaded()
                ? new PortUnavailableException(
                        Reason.NO_UMAD_DEVICE,
                        "open",
                        port.name(),
                        "Linux offers no umad device for it",
                        "Choose a port whose driver carries management datagrams")
                : new PortUnavailableException(
                        Reason.NO_UMAD_DEVICE,
                        "open",
                        port.name(),
                        "the kernel module ib_umad is not loaded",
                        "Run modprobe ib_umad as root");
    }
}
