package io.ibmad.topology;

import static java.util.stream.Collectors.joining;

import io.ibmad.text.Text;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the hosts, nodes and ports of a {@link Topology} by what people call them. Letter case and extra spaces do not
 * matter. Names repeat, so a lookup either gives every candidate, or insists on one and lists them if there are more.
 *
 * {@snippet :
 * Node adapter = topology.names().node("gpu01 mlx5_0");
 * Port uplink = topology.names().port("leaf1", "17/2");
 * List<Node> job = topology.names().adaptersOf(HostList.parse("gpu[004-019]"));
 * }
 */
public final class Names {
    private static final int CANDIDATES_SHOWN = 12;
    private static final Pattern SPACES = Pattern.compile("\\s++");
    private static final Pattern LEADING_ZEROS = Pattern.compile("(?<!\\d)0+(?=\\d)");
    private static final Pattern NUMBER_OR_LABEL = Pattern.compile("(?:port ?)?(\\d[\\d/]*+)");
    private static final Pattern DIRECTOR_PORT =
            Pattern.compile("(?:blade |l)?(?<blade>\\d++)(?:_port |/u?)(?<unit>\\d++)/(?<port>[\\d/]++)");
    private static final Pattern ADAPTER_PORT = Pattern.compile("(?<adapter>.+?)(?:(?:[/:]| port )(?<port>\\d++))?");

    private final Map<String, List<Node>> byName = new HashMap<>();

    /** Descriptions that a name map hides, and host names without their domain. They count only if no name matches. */
    private final Map<String, List<Node>> byOtherName = new HashMap<>();

    private final SortedMap<String, List<Node>> hosts = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    Names(Topology topology) {
        List<Node> nodes = new ArrayList<>(topology.nodes());
        nodes.sort(Comparator.comparing(Node::shortName, HostList.ORDER));
        for (Node node : nodes) {
            index(byName, node.name(), node);
            index(byName, node.shortName(), node);
            index(byOtherName, node.description(), node);
            node.switchName().ifPresent(name -> {
                index(byName, name, node);
                index(byName, name + "/" + node.chip().orElse(NameParts.FIRST_CHIP), node);
            });
            node.hostName().ifPresent(name -> {
                index(byName, name, node);
                node.adapterName().ifPresent(adapter -> index(byName, name + "/" + adapter, node));
                index(byOtherName, name.split("\\.", 2)[0], node);
                hosts.computeIfAbsent(name, _ -> new ArrayList<>(1)).add(node);
            });
        }
        hosts.replaceAll((_, adapters) -> List.copyOf(adapters));
    }

    /** The adapters of each {@linkplain Node#hostName() host}, by name. An adapter that names no host is left out. */
    public SortedMap<String, List<Node>> hosts() {
        return Collections.unmodifiableSortedMap(hosts);
    }

    /** Whether an adapter names this host. */
    public boolean hasHost(String name) {
        return !adapters(name).isEmpty();
    }

    /**
     * The adapters of all these hosts.
     *
     * @throws IllegalArgumentException if no adapter names one of them
     */
    public List<Node> adaptersOf(Collection<String> hostNames) {
        List<String> unknown = hostNames.stream().filter(name -> !hasHost(name)).toList();
        if (!unknown.isEmpty()) {
            throw new IllegalArgumentException("no adapter is named after " + Text.excerpt(HostList.format(unknown)));
        }
        return hostNames.stream()
                .flatMap(name -> adapters(name).stream())
                .distinct()
                .toList();
    }

    /**
     * Every node that this could mean: by its whole or {@linkplain Node#shortName() short} name, as {@code gpu01/mlx5_0},
     * or as an adapter of the host or a chip of the switch that has this name.
     */
    public List<Node> nodes(String name) {
        String key = key(name);
        return Collections.unmodifiableList(byName.getOrDefault(key, byOtherName.getOrDefault(key, List.of())));
    }

    /**
     * The one node among the {@link #nodes} of this name.
     *
     * @throws IllegalArgumentException if there is none, or with the candidates if there are several
     */
    public Node node(String name) {
        return only(nodes(name), "node", Text.excerpt(name));
    }

    /**
     * Every port that this could mean.
     *
     * @param device a node, host or switch, as for {@link #nodes}
     * @param port a number or {@linkplain Port#label() label}, with or without {@code Port} before it. On a director it
     *     may name the chip: {@code L16/U2/20} or {@code Blade 16_Port 2/20}. On a host it may be an adapter: {@code
     *     mlx5_0}, {@code gpu01 mlx5_0} or {@code mlx4_0/2}. Without a number, an adapter means its cabled ports.
     */
    public List<Port> ports(String device, String port) {
        String text = key(port);
        return nodes(device).stream()
                .flatMap(node -> node.isSwitch() ? switchPort(node, text).stream() : adapterPorts(node, text).stream())
                .toList();
    }

    /**
     * The one port among the {@link #ports} of this name.
     *
     * @throws IllegalArgumentException if there is none, or with the candidates if there are several
     */
    public Port port(String device, String port) {
        if (nodes(device).isEmpty()) {
            throw new IllegalArgumentException("no node is named '" + Text.excerpt(device) + "'");
        }
        return only(ports(device, port), "port", Text.excerpt((device + " " + port).strip()));
    }

    private List<Node> adapters(String host) {
        return nodes(host).stream().filter(node -> !node.isSwitch()).toList();
    }

    private static Optional<Port> switchPort(Node node, String text) {
        String plain = withoutLeadingZeros(text);
        Optional<String> chip = node.chip().map(Names::withoutLeadingZeros);
        Matcher onDirector = DIRECTOR_PORT.matcher(plain);
        if (chip.filter(name -> name.contains("/")).isPresent() && onDirector.matches()) {
            String wanted = "L" + onDirector.group("blade") + "/U" + onDirector.group("unit");
            return chip.filter(wanted::equals).flatMap(_ -> FrontPanel.port(node, onDirector.group("port")));
        }
        Matcher label = NUMBER_OR_LABEL.matcher(plain);
        return label.matches() ? FrontPanel.port(node, label.group(1)) : Optional.empty();
    }

    private List<Port> adapterPorts(Node node, String text) {
        Matcher number = NUMBER_OR_LABEL.matcher(text);
        if (number.matches()) {
            return FrontPanel.port(node, withoutLeadingZeros(number.group(1))).stream()
                    .toList();
        }
        Matcher named = ADAPTER_PORT.matcher(text);
        if (named.matches()) {
            String adapter = named.group("adapter");
            if (!adapter.equalsIgnoreCase(node.adapterName().orElse(""))
                    && !nodes(adapter).contains(node)) {
                return List.of();
            }
            if (named.group("port") != null) {
                return adapterPorts(node, named.group("port"));
            }
        }
        List<Port> cabled = node.ports().stream()
                .filter(Port::isUp)
                .map(port -> port.planes().getFirst())
                .distinct()
                .toList();
        return cabled.isEmpty() ? node.ports() : cabled;
    }

    private static <T> T only(List<T> candidates, String noun, String name) {
        if (candidates.isEmpty()) {
            throw new IllegalArgumentException("no " + noun + " is named '" + name + "'");
        }
        if (candidates.size() > 1) {
            int more = candidates.size() - CANDIDATES_SHOWN;
            throw new IllegalArgumentException(
                    "'" + name + "' could be any of " + candidates.size() + " " + noun + "s: "
                            + candidates.stream()
                                    .limit(CANDIDATES_SHOWN)
                                    .map(String::valueOf)
                                    .collect(joining(", "))
                            + (more > 0 ? " and " + more + " more" : ""));
        }
        return candidates.getFirst();
    }

    private static void index(Map<String, List<Node>> index, String name, Node node) {
        if (!name.isBlank()) {
            List<Node> named = index.computeIfAbsent(key(name), _ -> new ArrayList<>(1));
            if (named.isEmpty() || named.getLast() != node) {
                named.add(node);
            }
        }
    }

    private static String key(String name) {
        return SPACES.matcher(name.strip()).replaceAll(" ").toLowerCase(Locale.ROOT);
    }

    private static String withoutLeadingZeros(String text) {
        return LEADING_ZEROS.matcher(text).replaceAll("");
    }
}
