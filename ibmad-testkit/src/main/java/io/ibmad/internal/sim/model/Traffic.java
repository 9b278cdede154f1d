package io.ibmad.internal.sim.model;

import io.ibmad.internal.sim.time.Timeline;
import io.ibmad.pma.Counter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns flows and steady faults into the rates at which counters grow. */
public final class Traffic {
    private static final int PACKET_BYTES = 4096;

    /** PortXmitWait ticks in a second of waiting. Devices differ; this is a tick of 4 ns. */
    private static final double TICKS_PER_SECOND = 250e6;

    public final List<Stream> streams = new ArrayList<>();
    public final List<Growth> growths = new ArrayList<>();

    private final Timeline time;
    private final Set<Port> moving = new HashSet<>();
    private Timeline.@Nullable Event update;

    /** Data from one end port to another. */
    public record Stream(Port from, Port to, long bytesPerSecond) {}

    /** A counter that grows while its port has a link. */
    public record Growth(Port port, Counter counter, double perSecond) {}

    public Traffic(Timeline time) {

        this.time = time;
    }

    /** Has the rates worked out anew before any time passes, once for any number of changes. */
    public void changed() {
        if (update == null && !(streams.isEmpty() && growths.isEmpty() && moving.isEmpty())) {
            update = time.after(0, this::update);
        }
    }

    /** Counts what the present rates would have added in this much time. */
    public void backdate(Duration age) {
        update();
        moving.forEach(port -> port.counters.backdate(age.toSeconds(), time.now()));
    }

    private void update() {
        update = null;
        moving.forEach(port -> port.counters.clearRates(time.now()));
        moving.clear();
        List<List<Port>> paths = new ArrayList<>();
        Map<Port, Double> load = new HashMap<>();
        for (Stream stream : streams) {
            List<Port> exits = exits(stream);
            paths.add(exits);
            exits.forEach(exit ->
                    load.merge(exit, 8.0 * stream.bytesPerSecond / exit.mode().bitsPerSecond(), Double::sum));
        }
        for (int i = 0; i < paths.size(); i++) {
            double overload = 1;
            for (Port exit : paths.get(i)) {
                overload = Math.max(overload, load.getOrDefault(exit, 0.0));
            }
            double bytes = streams.get(i).bytesPerSecond / overload;
            paths.get(i).forEach(exit -> carry(exit, bytes));
        }
        load.forEach((port, share) -> grow(port, Counter.XMIT_WAIT, Math.max(0, 1 - 1 / share) * TICKS_PER_SECOND));
        for (Growth growth : growths) {
            if (growth.port.state().isUp()) {
                grow(growth.port, growth.counter, growth.perSecond);
            }
        }
    }

    /** Empty unless its packets reach the right port, which another port with the same LID may prevent. */
    private static List<Port> exits(Stream stream) {
        return Forwarding.exits(stream.from, stream.to.lid())
                .filter(exits -> !exits.isEmpty()
                        && Objects.requireNonNull(exits.getLast().peer())
                                .endPort()
                                .equals(stream.to))
                .orElse(List.of());
    }

    private void carry(Port exit, double bytes) {
        Port entry = Objects.requireNonNull(exit.peer());
        grow(exit, Counter.XMIT_DATA_WORDS, bytes / Integer.BYTES);
        grow(exit, Counter.XMIT_PACKETS, bytes / PACKET_BYTES);
        grow(exit, Counter.UNICAST_XMIT_PACKETS, bytes / PACKET_BYTES);
        grow(entry, Counter.RCV_DATA_WORDS, bytes / Integer.BYTES);
        grow(entry, Counter.RCV_PACKETS, bytes / PACKET_BYTES);
        grow(entry, Counter.UNICAST_RCV_PACKETS, bytes / PACKET_BYTES);
    }

    private void grow(Port port, Counter counter, double perSecond) {
        moving.add(port);
        port.counters.addRate(counter, perSecond, time.now());
    }
}
