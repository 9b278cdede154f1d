package io.ibmad.internal.umad;

import io.ibmad.address.PKey;
import io.ibmad.failure.PortUnavailableException;
import io.ibmad.failure.PortUnavailableException.Reason;
import io.ibmad.failure.TransportException;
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
    private final SystemCalls calls;

    /** Reaches the machine through these calls. */
    public LinuxHost(SystemCalls calls) {
        this.calls = calls;
    }

    @Override
    public List<Adapter> adapters() {
        return new Sysfs(calls).adapters();
    }

    @Override
    public List<PKey> pKeys(String adapter, int port) {
        Sysfs sysfs = new Sysfs(calls);
        List<PKey> table = new ArrayList<>();
        try {
            while (true) {
                table.add(new PKey(sysfs.pKey(adapter, port, table.size())));
            }
        } catch (IOException e) {
            if (SysfsException.isAbsent(e)) {
                return List.copyOf(table);
            }
            throw new TransportException(
                    "read the P_Keys of", adapter + " port " + port, String.valueOf(e.getMessage()), "");
        }
    }

    /** Whether one of this host's adapters is there to manage its NVLink switches. */
    public boolean managesNvlink(Adapter adapter, List<Adapter> adapters) {
        return NvlinkBridge.includes(adapter, adapters, new Sysfs(calls));
    }

    @Override
    public MadTransport open(String adapter, int number) {
        Sysfs sysfs = new Sysfs(calls);
        LocalPort port = find(sysfs, adapter, number);
        LocalPort otherHalf = PortRoles.mayHaveOtherHalf(port) ? PortRoles.otherHalf(port, sysfs.adapters()) : null;
        if (otherHalf == null) {
            return open(sysfs, port, null);
        }
        return PortRoles.isSmDisabled(port) ? open(sysfs, port, otherHalf) : open(sysfs, otherHalf, port);
    }

    private MadTransport open(Sysfs sysfs, LocalPort port, @Nullable LocalPort plane) {
        List<UmadDevice> devices = new ArrayList<>();
        SmpBlock smpBlock = new SmpBlock(port);
        try {
            devices.add(openDevice(sysfs, port));
            if (plane != null) {
                try {
                    devices.add(openDevice(sysfs, plane));
                } catch (PortUnavailableException e) {
                    smpBlock.onSmiDeviceRefused(e);
                }
            }
            return new UmadTransport(calls, sysfs, port.onPlane(plane == null ? 0 : plane.number()), devices, smpBlock);
        } catch (RuntimeException e) {
            devices.forEach(UmadDevice::close);
            throw e;
        }
    }

    private UmadDevice openDevice(Sysfs sysfs, LocalPort port) {
        return new UmadDevice(calls, devicePath(sysfs, port), port.name());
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
