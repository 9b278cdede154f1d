package io.ibmad.cli.phy;

import static io.ibmad.cli.json.Json.object;

import io.ibmad.cli.json.Json;
import io.ibmad.cli.json.PortRef;
import io.ibmad.failure.Outcome;
import io.ibmad.phy.BerLimits;
import io.ibmad.phy.BitErrorRate;
import io.ibmad.phy.BitErrors;
import io.ibmad.phy.CableModule;
import io.ibmad.phy.FecHistogram;
import io.ibmad.phy.NodePhysics;
import io.ibmad.phy.PortPhysics;
import io.ibmad.phy.Sensor;
import io.ibmad.topology.Port;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The physical state as JSON. A part that the device does not report is null. */
final class PhyJson {
    private PhyJson() {}

    static Map<String, @Nullable Object> end(End end) {
        Map<String, @Nullable Object> json =
                place(end.port(), end.get(PortPhysics::label).orElse(null));
        json.putAll(object(
                "answer", end.outcome().kind(),
                "failure", end.outcome().failure(),
                "beyondLimits", end.outcome().toOptional().map(_ -> end.isBeyondLimits()),
                "fec", end.get(PortPhysics::fec),
                "errors", end.get(PortPhysics::errors).map(errors -> errors(errors, end.limits())),
                "uncorrectableBlocks",
                        end.get(port -> port.uncorrectableBlocks().stream()
                                .mapToObj(Json::unsigned)
                                .findAny()),
                "histogram", end.get(PortPhysics::histogram).map(PhyJson::histogram),
                "diagnosis",
                        end.get(PortPhysics::diagnosis)
                                .map(found -> object("opcode", found.opcode(), "advice", found.advice())),
                "lastDown",
                        end.get(PortPhysics::lastDown)
                                .map(down -> object(
                                        "causedBy",
                                        down.causedBy(),
                                        "reason",
                                        down.reason(),
                                        "localReason",
                                        down.localReason(),
                                        "remoteReason",
                                        down.remoteReason())),
                "module", end.get(PortPhysics::module).map(PhyJson::module)));
        return json;
    }

    static Map<String, @Nullable Object> end(End end, Outcome<NodePhysics> node) {
        Map<String, @Nullable Object> json = end(end);
        Optional<NodePhysics> read = node.toOptional();
        json.put(
                "device",
                object(
                        "answer", node.kind(),
                        "chipCelsius", sensor(read.flatMap(NodePhysics::chipCelsius)),
                        "fans",
                                read.map(all -> all.fans().stream()
                                        .map(fan -> object(
                                                "number", fan.number(), "rpm", fan.rpm(), "tooSlow", fan.isTooSlow()))),
                        "pcie",
                                read.flatMap(NodePhysics::pcie)
                                        .map(link -> object(
                                                "lanes",
                                                link.lanes(),
                                                "generation",
                                                link.generation(),
                                                "bestLanes",
                                                link.bestLanes(),
                                                "bestGeneration",
                                                link.bestGeneration()))));
        return json;
    }

    static Map<String, @Nullable Object> cable(Port port, @Nullable String label, CableModule module) {
        Map<String, @Nullable Object> json = place(port, label);
        json.put("module", module(module));
        return json;
    }

    private static Map<String, @Nullable Object> place(Port port, @Nullable String label) {
        return PortRef.of(port).with("label", label, "peer", port.peer().map(PortRef::of));
    }

    private static Object errors(BitErrors errors, BerLimits limits) {
        return object(
                "seconds", errors.elapsed().toMillis() / 1e3,
                "bits", errors.raw().bits(),
                "raw", rate(errors.raw(), limits.raw()),
                "effective", errors.effective().map(rate -> rate(rate, limits.effective())),
                "symbol", errors.symbol().map(rate -> rate(rate, limits.symbol())),
                "rawErrorsByLane", errors.lanes().stream().map(BitErrorRate::errors));
    }

    private static Object rate(BitErrorRate rate, double limit) {
        return object(
                "errors",
                rate.errors(),
                "ber",
                rate.bits() == 0 ? null : rate.value(),
                "limit",
                limit,
                "verdict",
                rate.against(limit));
    }

    private static Object histogram(FecHistogram histogram) {
        return object(
                "marginSymbols", histogram.marginSymbols(),
                "bins",
                        histogram.bins().stream()
                                .map(bin -> object(
                                        "fewest",
                                        bin.fewest(),
                                        "most",
                                        bin.most(),
                                        "codewords",
                                        Json.unsigned(bin.codewords()))));
    }

    private static Object module(CableModule module) {
        return object(
                "kind", module.kind(),
                "vendor", module.vendor(),
                "partNumber", module.partNumber(),
                "serialNumber", module.serialNumber(),
                "lengthMetres", module.lengthMetres() == 0 ? null : module.lengthMetres(),
                "temperatureCelsius", sensor(module.temperatureCelsius()),
                "supplyVolts", sensor(module.supplyVolts()),
                "lanes",
                        module.lanes().stream()
                                .map(lane -> object(
                                        "number", lane.number(),
                                        "rxPowerDbm", sensor(lane.rxPowerDbm()),
                                        "txPowerDbm", sensor(lane.txPowerDbm()),
                                        "biasMilliamps", sensor(lane.biasMilliamps()))));
    }

    private static Optional<Object> sensor(Optional<Sensor> measured) {
        return measured.map(sensor -> object(
                "value",
                sensor.value(),
                "low",
                sensor.low().stream().boxed().findAny(),
                "high",
                sensor.high().stream().boxed().findAny()));
    }
}
