package io.ibmad.cli.routing;

import io.ibmad.cli.json.Json;
import io.ibmad.cli.json.NodeRef;
import io.ibmad.cli.json.PortRef;
import io.ibmad.internal.codec.Numbers;
import io.ibmad.routing.Trace;
import io.ibmad.routing.Waypoint;
import io.ibmad.smp.NodeType;
import io.ibmad.topology.file.NodeNameMap;
import java.io.PrintWriter;

/** Shows traces as {@code ibtracert} does, which has one form for unicast and another for multicast. */
record TraceView(NodeNameMap names, boolean brief, boolean multicast) {
    void print(Trace trace, PrintWriter out) {
        out.println("From " + end(trace.source()));
        trace.hops().forEach(hop -> out.println("[" + hop.exitPort() + "] -> " + hop(hop.to())));
        if (trace.arrived()) {
            out.println("To " + end(trace.last()));
        }
    }

    Object json(Trace trace) {
        return Json.object(
                "source",
                json(trace.source(), name(trace.source())),
                "destinationLid",
                trace.destination(),
                "hops",
                trace.hops().stream()
                        .map(hop -> Json.object("exitPort", hop.exitPort(), "to", json(hop.to(), name(hop.to())))),
                "ending",
                trace.ending().name(),
                "blockedPort",
                trace.blockedPort().isPresent() ? trace.blockedPort().getAsInt() : null,
                "cause",
                trace.cause(),
                "adaptiveRouting",
                Json.object(
                        "enabled",
                        trace.adaptiveRouting().enabled().stream().map(NodeRef::unnamed),
                        "unknown",
                        trace.adaptiveRouting().unknown().keySet().stream().map(NodeRef::unnamed)));
    }

    static Object json(Waypoint at, String name) {
        return new PortRef(at.nodeGuid(), name, at.port(), at.lid())
                .with("type", at.type(), "portGuid", at.portGuid(), "lmc", at.lmc());
    }

    private String end(Waypoint at) {
        if (multicast) {
            return type(at) + " " + shortGuid(at) + " port " + at.port() + lidsAndName(at);
        }
        int port = at.isSwitch() ? 0 : at.port();
        return brief
                ? "{" + at.nodeGuid() + "}[" + port + "]"
                : type(at) + " {" + at.nodeGuid() + "} portnum " + port + lidsAndName(at);
    }

    private String hop(Waypoint at) {
        String port = "[" + at.port() + "]";
        if (multicast) {
            return brief
                    ? type(at) + " {" + at.nodeGuid() + "}" + port
                    : type(at) + " " + shortGuid(at) + port + " lid " + at.lid() + " \"" + name(at) + "\"";
        }
        String where = "{" + at.portGuid() + "}" + port;
        return brief ? where : type(at) + " port " + where + lidsAndName(at);
    }

    private String lidsAndName(Waypoint at) {
        return " lid " + at.lid() + "-" + (at.lid().value() + (1 << at.lmc()) - 1) + " \"" + name(at) + "\"";
    }

    private String name(Waypoint at) {
        return names.name(at.nodeGuid(), at.name());
    }

    private static String shortGuid(Waypoint at) {
        return Numbers.hex(at.nodeGuid().value(), 1);
    }

    private static String type(Waypoint at) {
        return at.isSwitch() ? "switch" : at.type().equals(NodeType.ROUTER) ? "router" : "ca";
    }
}
