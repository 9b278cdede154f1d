package io.ibmad.internal.sim.model;

import io.ibmad.link.LinkModes;
import io.ibmad.link.PortState;
import java.util.List;

/** A cable and what is wrong with it. Its faults go with it to another port. */
public final class Cable {
    // Most cables never have a fault, so the lists are replaced rather than changed.
    private List<LinkModes> limits = List.of();
    private List<PortState> ceilings = List.of();
    private int breaks;
    private Port end;

    Cable(Port a, Port b) {
        end = a;
        plug(a, b);
    }

    /** One of the two ports that it is plugged into. */
    public Port end() {
        return end;
    }

    void plug(Port a, Port b) {
        end = a;
        a.peer = b;
        b.peer = a;
        a.cable = this;
        b.cable = this;
    }

    /** Keeps its link down, until the returned action is run. */
    public Runnable disconnect() {
        breaks++;
        return () -> breaks--;
    }

    /** Lets only these modes through, until the returned action is run. */
    public Runnable limitTo(LinkModes modes) {
        limits = Lists.plus(limits, modes);
        return () -> limits = Lists.minus(limits, modes);
    }

    /** Keeps its ends from passing Init or Armed, until the returned action is run. */
    public Runnable holdIn(PortState state) {
        ceilings = Lists.plus(ceilings, state);
        return () -> ceilings = Lists.minus(ceilings, state);
    }

    boolean isConnected() {
        return breaks == 0;
    }

    /** Those of the modes that it lets through. */
    LinkModes passes(LinkModes offered) {
        LinkModes modes = offered;
        for (LinkModes limit : limits) {
            modes = modes.commonWith(limit);
        }
        return modes;
    }

    PortState ceiling() {
        if (ceilings.isEmpty()) {
            return PortState.ACTIVE;
        }
        return ceilings.contains(PortState.INIT) ? PortState.INIT : PortState.ARMED;
    }
}
