package io.ibmad.examples;

import io.ibmad.Fabric;
import io.ibmad.address.Lid;
import io.ibmad.routing.Trace;
import io.ibmad.routing.Tracer;

/** Follows the forwarding tables from one LID to another: {@code TracePath [FROM [TO]]}. */
final class TracePath {
    void main(String[] args) {
        Arguments arguments = Arguments.of(args);
        try (Fabric fabric = arguments.openFabric()) {
            Trace trace = Tracer.live(fabric).trace(new Lid(arguments.number(0, 1)), new Lid(arguments.number(1, 2)));
            trace.hops().forEach(hop -> IO.println("out of port " + hop.exitPort() + " to " + hop.to()));
            IO.println(trace.arrived() ? "Arrived" : "Ended early: " + trace.ending());
        }
    }
}
