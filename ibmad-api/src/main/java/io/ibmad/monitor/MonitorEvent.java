package io.ibmad.monitor;

import io.ibmad.address.Lid;

/** Something that happened to a port since the previous sample. */
public sealed interface MonitorEvent {
    /** The port that it happened to. */
    Endpoint port();

    /** The link went down at least this often, by LinkDownedCounter. It may be up again: that is a flap. */
    record LinkDowned(Endpoint port, long times) implements MonitorEvent {}

    /** A discovery found the port in another state, or found it for the first time. */
    record StateChanged(Endpoint port, PortSample.State state) implements MonitorEvent {}

    /** Another tool or a reboot has reset the port's counters. */
    record CountersReset(Endpoint port) implements MonitorEvent {}

    /** A discovery found the port at another LID. */
    record LidChanged(Endpoint port, Lid from, Lid to) implements MonitorEvent {}
}
