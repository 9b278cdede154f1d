package io.ibmad.internal.snapshot;

import io.ibmad.address.Gid;
import io.ibmad.address.Guid;
import io.ibmad.address.Lid;
import io.ibmad.link.PhysicalState;
import io.ibmad.link.PortState;
import io.ibmad.smp.PortInfo;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import io.ibmad.transport.LocalPort;
import io.ibmad.transport.Source;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * All that a saved fabric holds.
 *
 * @param port the local port that it was seen from
 * @param samples when each sample of the counters began, in microseconds after the source's time
 * @param missed what could not be read when it was taken, one sentence for each part
 */
public record Contents(
        Source source, LocalPort port, List<Long> samples, List<String> missed, Topology topology, Answers answers) {
    /** The most samples in a snapshot. */
    public static final int MAX_SAMPLES = 1000;

    /** What a topology file holds: no answer but each node's description. */
    public static Contents ofTopologyFile(Path file, Topology topology) {
        Source source =
                new Source(Source.Kind.TOPOLOGY_FILE, file.toString(), Optional.empty(), topology.isSimulated());
        Answers answers = new Answers();
        topology.nodes().forEach(answers::putDescription);
        return new Contents(source, localPortOf(topology), List.of(), List.of(), topology, answers);
    }

    /**
     * Stands in for the local port of a file that describes none. Where the file lacks a LID, this has the highest
     * unicast LID, so that a request is sent and finds out what the file holds.
     */
    public static LocalPort localPortOf(Topology topology) {
        Optional<Port> origin = topology.origin();
        Optional<PortInfo> info = origin.flatMap(Port::portInfo);
        return new LocalPort(
                "saved",
                origin.map(Port::number).orElse(0),
                LocalPort.LinkLayer.INFINIBAND,
                PortState.ACTIVE,
                PhysicalState.LINK_UP,
                "",
                origin.map(Port::lid).filter(Lid::isUnicast).orElse(Lid.LAST_UNICAST),
                origin.map(Port::lmc).orElse(0),
                info.map(PortInfo::masterSmLid).filter(Lid::isUnicast).orElse(Lid.LAST_UNICAST),
                0,
                new Gid(
                        info.map(PortInfo::gidPrefix).orElse(Gid.DEFAULT_PREFIX),
                        origin.flatMap(Port::guid).map(Guid::value).orElse(0L)),
                0);
    }
}
