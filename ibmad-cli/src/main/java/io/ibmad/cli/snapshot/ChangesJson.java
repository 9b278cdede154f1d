package io.ibmad.cli.snapshot;

import static io.ibmad.cli.support.Json.object;

import io.ibmad.cli.support.Json;
import io.ibmad.cli.topology.TopologyJson;
import io.ibmad.monitor.CounterDelta;
import io.ibmad.phy.BitErrorRate;
import io.ibmad.phy.BitErrors;
import io.ibmad.pma.Counter;
import io.ibmad.snapshot.Change;
import io.ibmad.snapshot.Changes;
import io.ibmad.topology.Link;
import io.ibmad.topology.Node;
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
                        object("at", id(link.link().first()), "old", mode(link.earlier()), "new", mode(link.link()));
                    case Change.LidChanged lid ->
                        object(
                                "at",
                                id(lid.port()),
                                "old",
                                lid.earlier().first(),
                                "new",
                                lid.port().lid());
                    case Change.FirmwareChanged firmware ->
                        object("node", firmware.node().guid(), "old", firmware.earlier(), "new", firmware.later());
                    case Change.MasterChanged master ->
                        object("old", ids(master.earlier()), "new", ids(master.later()));
                    case Change.RoutesChanged routes ->
                        object(
                                "changed",
                                routes.changed(),
                                "compared",
                                routes.compared(),
                                "switches",
                                routes.switches().stream().map(Node::guid));
                    case Change.ErrorsGrew errors -> object("at", id(errors.port()), "growth", growth(errors.growth()));
                    case Change.CableReplaced cable ->
                        object(
                                "at",
                                id(cable.port()),
                                "old",
                                cable.earlier().serialNumber(),
                                "new",
                                cable.later().serialNumber());
                    case Change.BitErrorsGrew bits ->
                        object("at", id(bits.port()), "old", rates(bits.earlier()), "new", rates(bits.since()));
                    case Change.CountersReset reset -> object("ports", ids(reset.ports()));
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

    private static Object mode(Link link) {
        return object("width", link.width(), "speed", link.speed());
    }

    private static Object growth(Map<Counter, CounterDelta> deltas) {
        Map<String, @Nullable Object> growth = object();
        deltas.forEach((counter, delta) -> growth.put(
                counter.specName(),
                object(
                        "atLeast",
                        Json.unsigned(delta.lowerBound().orElse(0)),
                        "exact",
                        delta.exact().isPresent(),
                        "reset",
                        delta instanceof CounterDelta.Reset)));
        return growth;
    }

    private static Object id(Port port) {
        return TopologyJson.id(port.id());
    }

    private static Object ids(List<Port> ports) {
        return ports.stream().map(ChangesJson::id);
    }
}
