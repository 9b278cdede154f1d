package io.ibmad.cli.host;

import io.ibmad.cli.json.Json;
import io.ibmad.cli.json.PortRef;
import io.ibmad.cli.support.ExitStatus;
import io.ibmad.cli.support.Tool;
import io.ibmad.failure.PortUnavailableException;
import io.ibmad.failure.PortUnavailableException.Reason;
import io.ibmad.internal.codec.Numbers;
import io.ibmad.transport.Adapter;
import io.ibmad.transport.LocalPort;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What ibstat and ibstatus share: choosing adapters and ports by name, JSON, and telling of unreadable ones. */
abstract class HostTool extends Tool {
    /** The named adapter, with only the numbered port if one is given. */
    static Adapter select(List<Adapter> adapters, String name, @Nullable String port) {
        Adapter adapter = adapters.stream()
                .filter(each -> each.name().equals(name))
                .findFirst()
                .orElseThrow(() -> unknown(name, "adapter", adapters.stream().map(Adapter::name)));
        if (port == null) {
            return adapter;
        }
        int number = Numbers.parse("port", port, 0, 255);
        List<LocalPort> chosen =
                adapter.ports().stream().filter(each -> each.number() == number).toList();
        if (chosen.isEmpty() && adapter.problems().isEmpty()) {
            throw unknown(
                    name + " port " + number, "port", adapter.ports().stream().map(LocalPort::name));
        }
        return new Adapter(
                name,
                adapter.nodeType(),
                adapter.model(),
                adapter.firmwareVersion(),
                adapter.hardwareVersion(),
                adapter.nodeGuid(),
                adapter.systemImageGuid(),
                chosen,
                chosen.isEmpty() ? adapter.problems() : List.of());
    }

    private static PortUnavailableException unknown(String target, String kind, Stream<String> existing) {
        List<String> names = existing.toList();
        return new PortUnavailableException(
                Reason.UNKNOWN_PORT,
                "show",
                target,
                "there is no such " + kind,
                "This host has " + (names.isEmpty() ? "none" : String.join(", ", names)));
    }

    /** Prints one adapter as text. */
    abstract void print(Adapter adapter);

    /** Prints the adapters, and then what could not be read of them. Returns the exit status. */
    final int report(List<Adapter> adapters) {
        if (json()) {
            printJson(adapters.stream().map(HostTool::toJson));
        } else {
            adapters.forEach(this::print);
        }
        List<String> problems = adapters.stream()
                .flatMap(adapter -> adapter.problems().stream())
                .toList();
        problems.forEach(this::warn);
        if (adapters.isEmpty()) {
            warn("This host has no RDMA adapter. Load its driver, such as mlx5_ib, or try --sim.");
        }
        return problems.isEmpty() ? ExitStatus.OK : ExitStatus.FAILURE;
    }

    /** The link layer as Linux names it. */
    static String linkLayer(LocalPort port) {
        return switch (port.linkLayer()) {
            case INFINIBAND, OMNI_PATH -> "InfiniBand";
            case ETHERNET, IWARP -> "Ethernet";
            case UNKNOWN -> "Unknown";
        };
    }

    private static Object toJson(Adapter adapter) {
        return Json.object(
                "name", adapter.name(),
                "nodeType", adapter.nodeType().code(),
                "model", adapter.model(),
                "firmwareVersion", adapter.firmwareVersion(),
                "hardwareVersion", adapter.hardwareVersion(),
                "node", adapter.nodeGuid(),
                "systemImageGuid", adapter.systemImageGuid(),
                "ports", adapter.ports().stream().map(port -> toJson(adapter, port)),
                "problems", adapter.problems());
    }

    private static Object toJson(Adapter adapter, LocalPort port) {
        return new PortRef(adapter.nodeGuid(), null, port.number(), port.lid())
                .with(
                        "linkLayer", port.linkLayer().name(),
                        "state", port.state(),
                        "physicalState", port.physicalState(),
                        "rate", port.rate(),
                        "lmc", port.lmc(),
                        "smLid", port.smLid(),
                        "capabilityMask", Integer.toUnsignedLong(port.capabilityMask()),
                        "portGuid", port.guid(),
                        "gid", port.gid());
    }
}
