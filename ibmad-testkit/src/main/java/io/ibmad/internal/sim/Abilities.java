package io.ibmad.internal.sim;

import io.ibmad.internal.sim.model.LinkMode;
import io.ibmad.link.LinkModes;
import io.ibmad.link.LinkSpeed;
import io.ibmad.link.LinkWidth;
import io.ibmad.testkit.device.DeviceProfile;
import io.ibmad.topology.Link;
import io.ibmad.topology.Node;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Works out what the devices of a topology can do. A file tells only what each link runs at, and one device ID often
 * covers a faster and a slower model. So a device is taken to be as able as the best of its product in the file, unless
 * so many share its lesser speed or width that they must have been bought that way.
 */
final class Abilities {
    private static final int FEWEST_OF_A_MODEL = 8;
    private static final int SMALLEST_SHARE_OF_A_MODEL = 10;

    /** A switch shows at least this many ports only while it splits them into pairs of 2x ports. */
    private static final int SPLIT_PORTS = 80;

    /** The generations whose switch chip was sold at one speed only. */
    private static final List<DeviceProfile> ONE_SPEED_SWITCHES =
            List.of(DeviceProfile.EDR, DeviceProfile.HDR, DeviceProfile.NDR, DeviceProfile.XDR);

    private final Map<List<Integer>, Product> products = new HashMap<>();
    private final Map<List<LinkMode>, LinkModes> supported = new HashMap<>();

    /** The nodes that have one vendor, device ID and type. */
    private static final class Product {
        final Map<LinkSpeed, Integer> byFastestLink = new HashMap<>();
        int nodes;
        int with2xLink;

        boolean isAModel(int count) {
            return count >= FEWEST_OF_A_MODEL && count * SMALLEST_SHARE_OF_A_MODEL >= nodes;
        }
    }

    Abilities(Topology topology) {
        for (Node node : topology.nodes()) {
            Product product = productOf(node);
            product.nodes++;
            ownSpeed(node).ifPresent(speed -> product.byFastestLink.merge(speed, 1, Integer::sum));
            if (node.ports().stream().anyMatch(port -> port.width().equals(Optional.of(LinkWidth.X2)))) {
                product.with2xLink++;
            }
        }
    }

    /** The fastest that a node can run, if the topology gives any hint. */
    Optional<LinkSpeed> topSpeed(Node node) {
        Optional<LinkSpeed> own = ownSpeed(node);
        if (node.deviceId() == 0
                || node.ports().stream().anyMatch(port -> port.linkStatus().isPresent())) {
            return own;
        }
        Product product = productOf(node);
        List<LinkSpeed> speeds = new ArrayList<>(own.stream().toList());
        if (own.isEmpty() || !product.isAModel(product.byFastestLink.getOrDefault(own.get(), 0))) {
            speeds.addAll(product.byFastestLink.keySet());
        }
        for (DeviceProfile generation : ONE_SPEED_SWITCHES) {
            if (generation.model().vendorId() == node.vendorId()
                    && generation.model().switchId() == node.deviceId()) {
                speeds.add(generation.speed());
            }
        }
        return speeds.stream().max(Comparator.naturalOrder());
    }

    /** What a port with this top speed supports, if its link runs in this mode. */
    LinkModes supported(Link link, LinkMode mode, LinkSpeed top) {
        LinkWidth widest = isNarrowByDesign(link, mode) ? mode.width() : LinkWidth.X4;
        return supported.computeIfAbsent(
                List.of(new LinkMode(widest, top), mode), _ -> upTo(new LinkMode(widest, top), mode));
    }

    private static LinkModes upTo(LinkMode best, LinkMode mode) {
        LinkModes usual = LinkMode.supportedUpTo(best.speed()).commonWith(best.orLess());
        return LinkModes.of(
                Stream.concat(usual.widths().stream(), Stream.of(mode.width())).toList(),
                Stream.concat(usual.speeds().stream(), Stream.of(mode.speed())).toList());
    }

    private boolean isNarrowByDesign(Link link, LinkMode mode) {
        if (mode.width().equals(LinkWidth.X1)) {
            // An XDR port shows as four planes of one lane each.
            return mode.speed().equals(LinkSpeed.XDR);
        }
        return mode.width().equals(LinkWidth.X2)
                && Stream.of(link.first().node(), link.second().node())
                        .anyMatch(node -> node.isSwitch()
                                ? node.portCount() >= SPLIT_PORTS
                                : productOf(node).isAModel(productOf(node).with2xLink));
    }

    /** The fastest that one of its ports runs at, or is known to support. */
    private static Optional<LinkSpeed> ownSpeed(Node node) {
        return node.ports().stream().flatMap(Abilities::speeds).max(Comparator.naturalOrder());
    }

    private static Stream<LinkSpeed> speeds(Port port) {
        return Stream.concat(
                port.speed().stream(),
                port.linkStatus().stream()
                        .map(status -> status.supported().fastest())
                        .filter(LinkSpeed::isKnown));
    }

    private Product productOf(Node node) {
        return products.computeIfAbsent(
                List.of(node.vendorId(), node.deviceId(), node.type().code()), _ -> new Product());
    }
}
