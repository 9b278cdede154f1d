package io.ibmad.cli.snapshot;

import static io.ibmad.cli.json.Json.object;
import static java.util.Objects.requireNonNull;

import io.ibmad.cli.json.Count;
import io.ibmad.cli.json.LinkRef;
import io.ibmad.cli.json.NodeRef;
import io.ibmad.cli.json.PortRef;
import io.ibmad.cli.topology.TopologyJson;
import io.ibmad.monitor.CounterDelta;
import io.ibmad.phy.BitErrorRate;
import io.ibmad.phy.BitErrors;
import io.ibmad.pma.Counter;
import io.ibmad.snapshot.Change;
import io.ibmad.snapshot.Changes;
import io.ibmad.topology.Port;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The changes between two fabrics as JSON. */
final class ChangesJson {
    private ChangesJson() {}

    static Object of(Changes changes) {
        return object(
                "old",
                changes.earlier(),
                "new",
                changes.later(),
                "changes",
                changes.list().stream().map(ChangesJson::change),
                "notApplicable",
                changes.notApplicable(),
                "missed",
                changes.missed());
    }

    private static Object change(Change change) {
        Map<String, @Nullable Object> json =
                object("type", change.getClass().getSimpleName(), "message", change.toString());
        json.putAll(
                switch (change) {
                    case Change.Cabling cabling -> object("difference", TopologyJson.difference(cabling.difference()));
                    case Change.LinkImproved link ->
                        object("old", LinkRef.of(link.earlier()), "new", LinkRef.of(link.link()));
                    case Change.LidChanged lid ->
                        object(
                                "at",
                                PortRef.of(lid.port()),
                                "old",
                                lid.earlier().first(),
                                "new",
                                lid.port().lid());
                    case Change.FirmwareChanged firmware ->
                        NodeRef.of(firmware.node()).with("old", firmware.earlier(), "new", firmware.later());
                    case Change.MasterChanged master ->
                        object("old", ports(master.earlier()), "new", ports(master.later()));
                    case Change.RoutesChanged routes ->
                        object(
                                "changed",
                                routes.changed(),
                                "compared",
                                routes.compared(),
                                "switches",
                                routes.switches().stream().map(NodeRef::of));
                    case Change.ErrorsGrew errors ->
                        object("at", PortRef.of(errors.port()), "growth", growth(errors.growth()));
                    case Change.CableReplaced cable ->
                        object(
                                "at",
                                PortRef.of(cable.port()),
                                "old",
                                cable.earlier().serialNumber(),
                                "new",
                                cable.later().serialNumber());
                    case Change.BitErrorsGrew bits ->
                        object("at", PortRef.of(bits.port()), "old", rates(bits.earlier()), "new", rates(bits.since()));
                    case Change.CountersReset reset -> object("ports", ports(reset.ports()));
                });
        return json;
    }

    private static Object rates(BitErrors errors) {
        return object(
                "raw",
                errors.raw().value(),
                "effective",
                errors.effective().map(BitErrorRate::value),
                "symbol",
                errors.symbol().map(BitErrorRate::value));
    }

    private static Object growth(Map<Counter, CounterDelta> deltas) {
        return Count.byName(deltas.keySet(), counter -> Count.growth(requireNonNull(deltas.get(counter))));
    }

    private static Object ports(List<Port> ports) {
        return ports.stream().map(PortRef::of);
    }
}
