package io.ibmad.oracles.fuzz;

import io.ibmad.Fabric;
import io.ibmad.address.DirectedRoute;
import io.ibmad.address.Guid;
import io.ibmad.address.Lid;
import io.ibmad.address.LidPort;
import io.ibmad.address.SmpTarget;
import io.ibmad.attribute.AttributeType;
import io.ibmad.failure.IbmadException;
import io.ibmad.internal.wire.SaRecords;
import io.ibmad.link.LinkSpeed;
import io.ibmad.link.LinkWidth;
import io.ibmad.mad.Mad;
import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.Method;
import io.ibmad.oracles.fuzz.Edit.Kind;
import io.ibmad.ping.Ping;
import io.ibmad.pma.Counter;
import io.ibmad.pma.PmaAttribute;
import io.ibmad.pma.PortCounters;
import io.ibmad.pma.PortCountersExtended;
import io.ibmad.pma.detail.PortRsFecCounters;
import io.ibmad.pma.detail.PortSamplesControl;
import io.ibmad.routing.RouteAnalysis;
import io.ibmad.routing.TableReader;
import io.ibmad.routing.Tracer;
import io.ibmad.sa.SaQuery;
import io.ibmad.sa.record.NodeRecord;
import io.ibmad.smp.NodeDescription;
import io.ibmad.smp.NodeInfo;
import io.ibmad.smp.PortInfo;
import io.ibmad.smp.SwitchInfo;
import io.ibmad.topology.Gap;
import io.ibmad.topology.Topology;
import io.ibmad.vendor.GeneralInfo;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** The reply path of one area. An input's first byte chooses a call, and the rest {@linkplain Edit edits} its replies. */
final class Replies implements FuzzTarget {
    private static final Lid HOST = new Lid(Truth.HOST);
    private static final Lid OLD_HOST = new Lid(Truth.OLD_HOST);
    private static final Lid SWITCH = new Lid(Truth.SWITCH);
    private static final Guid HOST_GUID =
            Truth.fabric().node(Truth.HOST).port(1).guid();
    private static final DirectedRoute NEIGHBOUR = DirectedRoute.of(1);

    private static final List<Edit> SEED_EDITS = List.of(
            new Edit(0, Kind.LOSE, true, 0, new byte[0]),
            new Edit(0, Kind.RESIZE, true, 100, new byte[0]),
            new Edit(0, Kind.WRITE, false, 4, new byte[] {0, 2}),
            new Edit(0, Kind.WRITE, true, 64, new byte[48]),
            new Edit(1, Kind.WRITE, false, 76, new byte[] {-1, -1, -1, -1}));

    private final Truth truth = new Truth();
    private final List<Function<Fabric, Object>> calls;

    private Replies(List<Function<Fabric, Object>> calls) {
        this.calls = calls;
    }

    static Replies subnetManagement() {
        return new Replies(List.of(
                fabric -> fabric.subnet().get(NodeInfo.TYPE, HOST),
                fabric -> fabric.subnet().get(NodeDescription.TYPE, HOST_GUID),
                fabric -> fabric.subnet().get(SwitchInfo.TYPE, NEIGHBOUR),
                fabric -> fabric.subnet()
                        .getAll(PortInfo.TYPE, List.of(new SmpTarget(HOST, 1), new SmpTarget(NEIGHBOUR, 2))),
                fabric -> fabric.subnet().port(SWITCH, 3),
                fabric -> fabric.subnet().link(HOST, 1),
                fabric -> fabric.subnet().guids(HOST),
                fabric -> fabric.subnet().pKeys(SWITCH, 1),
                fabric -> fabric.subnet().slToVl(SWITCH, 1),
                fabric -> fabric.subnet().vlArbitration(HOST, 1),
                fabric -> fabric.subnet().smInfo(),
                fabric -> fabric.subnet().enable(SWITCH, 4),
                fabric -> fabric.subnet().setWidths(SWITCH, 4, Set.of(LinkWidth.X4)),
                fabric -> fabric.subnet().setSpeeds(SWITCH, 4, Set.of(LinkSpeed.QDR)),
                fabric -> new TableReader(fabric).unicast(SWITCH),
                fabric -> new TableReader(fabric).multicast(SWITCH),
                fabric -> Tracer.live(fabric).trace(HOST, OLD_HOST),
                fabric -> Tracer.live(fabric).traceMulticast(HOST, OLD_HOST, Lid.FIRST_MULTICAST)));
    }

    @SuppressWarnings({"unchecked", "rawtypes"}) // each kind of record has a type of its own
    static Replies administration() {
        List<Function<Fabric, Object>> calls = new ArrayList<>(List.of(
                fabric -> fabric.administration().classPortInfo(),
                fabric ->
                        fabric.administration().get(SaQuery.of(NodeRecord.TYPE).where(NodeRecord.LID, HOST)),
                fabric -> fabric.administration().resolve(HOST_GUID),
                fabric -> fabric.administration().resolve(OLD_HOST),
                fabric -> fabric.administration().paths(HOST, OLD_HOST),
                fabric -> fabric.administration().join(Truth.GROUP)));
        for (AttributeType type : SaRecords.types()) {
            calls.add(fabric -> fabric.administration().getTable(type));
        }
        return new Replies(calls);
    }

    static Replies performance() {
        List<LidPort> ports =
                List.of(new LidPort(HOST, 1), new LidPort(OLD_HOST, 1), new LidPort(SWITCH, 1), new LidPort(SWITCH, 2));
        return new Replies(List.of(
                fabric -> fabric.perfCounters(HOST, 1).xmitBytes(),
                fabric -> fabric.perfCounters(OLD_HOST, 1),
                fabric -> fabric.perfCounters(HOST_GUID, PmaAttribute.ALL_PORTS),
                fabric -> fabric.perfCounters(SWITCH, PmaAttribute.ALL_PORTS),
                fabric -> {
                    var result = fabric.performance().sweep(ports).run();
                    return List.of(result, result.get(0), result.get(1), result.get(2), result.get(3));
                },
                fabric -> fabric.performance().capabilities(HOST),
                fabric -> fabric.performance().portNumbers(SWITCH),
                fabric -> fabric.performance().usesRsFec(SWITCH, 2),
                fabric -> fabric.performance().get(PortCounters.TYPE, HOST, 1),
                fabric -> fabric.performance().get(PortCountersExtended.TYPE, HOST, 1),
                fabric -> fabric.performance().get(PortSamplesControl.TYPE, HOST, 1),
                fabric -> fabric.performance().get(PortRsFecCounters.TYPE, HOST, 1),
                fabric -> {
                    fabric.performance().reset(HOST, 1, EnumSet.allOf(Counter.class));
                    return "reset";
                }));
    }

    static Replies raw() {
        Function<ManagementClass, Mad> get = in -> Mad.request(in, Method.GET, 0x11, 0);
        Function<Mad, Object> parts = reply -> List.of(reply, reply.header(), reply.managementClass(), reply.data());
        return new Replies(List.of(
                fabric -> parts.apply(fabric.raw().call(HOST, get.apply(ManagementClass.SUBNET))),
                fabric -> parts.apply(fabric.raw().call(NEIGHBOUR, get.apply(ManagementClass.SUBNET_DIRECTED))),
                fabric -> parts.apply(fabric.raw().callOnce(HOST, get.apply(ManagementClass.PERFORMANCE))),
                fabric -> parts.apply(fabric.raw()
                        .call(new Lid(1), Mad.request(ManagementClass.ADMINISTRATION, Method.GET_TABLE, 0x11, 0))),
                fabric -> fabric.raw().get(GeneralInfo.CLASS, GeneralInfo.TYPE, HOST),
                fabric -> fabric.raw().generalInfo(List.of(HOST, OLD_HOST, SWITCH)),
                fabric -> new Ping(fabric).send(HOST)));
    }

    static Replies discovery() {
        return new Replies(List.of(
                fabric -> {
                    Topology topology = fabric.discover();
                    Readers.use(topology);
                    return topology.gaps().isEmpty()
                            ? topology
                            : topology.gaps().stream().map(Replies::cause).toList();
                },
                fabric -> fabric.perfCounters(fabric.discover()),
                fabric -> {
                    Topology topology = fabric.discover();
                    TableReader reader = new TableReader(fabric);
                    RouteAnalysis routes =
                            RouteAnalysis.of(topology, reader.unicast(topology).tables());
                    return List.of(routes, routes.faults(), routes.creditLoops(), reader.multicast(topology));
                }));
    }

    private static Object cause(Gap gap) {
        return gap instanceof Gap.Unanswered missed ? List.of(gap, missed.cause()) : gap;
    }

    @Override
    public List<byte[]> seeds() {
        List<byte[]> seeds = new ArrayList<>();
        for (int call = 0; call < calls.size(); call++) {
            seeds.add(new byte[] {(byte) call});
            for (Edit edit : SEED_EDITS) {
                ByteBuffer seed = ByteBuffer.allocate(64).put((byte) call);
                edit.writeTo(seed);
                seeds.add(Arrays.copyOf(seed.array(), seed.position()));
            }
        }
        return seeds;
    }

    @Override
    public boolean run(byte[] input) {
        if (input.length == 0) {
            return false;
        }
        LyingPort port = new LyingPort(truth);
        port.lie(Edit.parse(ByteBuffer.wrap(input, 1, input.length - 1)));
        Object result;
        try (Fabric fabric = Fabric.builder().allowWrites().smKey(1).open(port)) {
            result = calls.get((input[0] & 0xff) % calls.size()).apply(fabric);
        } catch (IbmadException e) {
            result = e;
        }
        return Show.all(result);
    }
}
