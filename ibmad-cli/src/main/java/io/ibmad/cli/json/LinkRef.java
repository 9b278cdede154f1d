package io.ibmad.cli.json;

import io.ibmad.link.LinkSpeed;
import io.ibmad.link.LinkWidth;
import io.ibmad.topology.Link;
import io.ibmad.topology.Port;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A link by its two ends, and how it runs. */
public record LinkRef(PortRef first, PortRef second, Optional<LinkWidth> width, Optional<LinkSpeed> speed)
        implements Shape {
    public static LinkRef of(Link link) {
        return new LinkRef(PortRef.of(link.first()), PortRef.of(link.second()), link.width(), link.speed());
    }

    /** The link of a port that has one, with that port as its first end. */
    public static LinkRef leaving(Port port) {
        Link link = port.link().orElseThrow();
        return new LinkRef(PortRef.of(port), PortRef.of(port.peer().orElseThrow()), link.width(), link.speed());
    }

    @Override
    public Map<String, @Nullable Object> members() {
        return Json.object("ends", List.of(first, second), "width", width, "speed", speed);
    }
}
