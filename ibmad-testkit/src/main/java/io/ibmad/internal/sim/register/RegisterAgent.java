package io.ibmad.internal.sim.register;

import io.ibmad.attribute.Attribute;
import io.ibmad.attribute.Field;
import io.ibmad.attribute.Format;
import io.ibmad.failure.MadStatus;
import io.ibmad.internal.register.Access;
import io.ibmad.internal.register.Fore;
import io.ibmad.internal.register.Mfcr;
import io.ibmad.internal.register.Mfsm;
import io.ibmad.internal.register.Mpein;
import io.ibmad.internal.register.Mtmp;
import io.ibmad.internal.register.Pcam;
import io.ibmad.internal.register.Pddr;
import io.ibmad.internal.register.Plib;
import io.ibmad.internal.register.Pllp;
import io.ibmad.internal.register.Pmlp;
import io.ibmad.internal.register.Ppcnt;
import io.ibmad.internal.register.Pphcr;
import io.ibmad.internal.sim.model.Node;
import io.ibmad.internal.sim.model.Panel;
import io.ibmad.internal.sim.model.Port;
import io.ibmad.internal.sim.time.Timeline;
import io.ibmad.internal.sim.wire.Agent;
import io.ibmad.internal.sim.wire.Refusal;
import io.ibmad.internal.sim.wire.Request;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;

/** Answers Gets of access registers in the block form. As on real firmware, a Get of PPCNT can clear the counts. */
public final class RegisterAgent implements Agent {
    /** The bit of PPCNT that the library never sets. Source: mstflint's {@code register_access_table.adb}. */
    private static final Field<?> CLEAR = new Field<>("clr", "clr", 32, 1, Format.Plain.DECIMAL);

    private final Timeline time;
    private final List<Handler<?>> handlers = new ArrayList<>();

    /** Fills in a register from a port or a node. */
    private interface Filler<S, R> {
        R fill(S source, R request) throws Refusal;
    }

    private record Handler<R extends Attribute<R>>(
            Access<R> register, Predicate<Node> isOn, Filler<Request, R> filler) {
        byte[] answer(Request request) throws Refusal {
            return filler.fill(request, register.type().decode(request.mad(), Access.OFFSET))
                    .encode();
        }
    }

    public RegisterAgent(Timeline time) {
        this.time = time;
        Predicate<Node> any = _ -> true;
        ofPort(Ppcnt.Statistics.ACCESS, any, PortRegisters::statistics);
        ofPort(Ppcnt.Blocks.ACCESS, any, PortRegisters::blocks);
        ofPort(Ppcnt.Histogram.ACCESS, any, PortRegisters::histogram);
        ofPort(Plib.ACCESS, Node::isSwitch, PortRegisters::number);
        ofPort(Pllp.ACCESS, Node::isSwitch, PortRegisters::label);
        ofPort(Pmlp.ACCESS, any, PortRegisters::lanes);
        ofPort(Pphcr.ACCESS, any, PortRegisters::bins);
        ofPort(Pddr.Operation.ACCESS, any, PortRegisters::operation);
        ofPort(Pddr.Troubleshooting.ACCESS, any, PortRegisters::troubleshooting);
        ofPort(Pddr.ModuleInfo.ACCESS, any, PortRegisters::module);
        ofPort(Pddr.LinkDownInfo.ACCESS, any, PortRegisters::linkDown);
        ofNode(Pcam.ACCESS, any, NodeRegisters::features);
        ofNode(Mtmp.ACCESS, any, NodeRegisters::temperature);
        ofNode(Mpein.ACCESS, node -> !node.isSwitch(), NodeRegisters::pcie);
        ofNode(Mfcr.ACCESS, Node::isSwitch, NodeRegisters::fans);
        ofNode(Mfsm.ACCESS, Node::isSwitch, NodeRegisters::fanSpeed);
        ofNode(Fore.ACCESS, Node::isSwitch, NodeRegisters::slowFans);
    }

    private <R extends Attribute<R>> void ofPort(
            Access<R> register, Predicate<Node> isOn, Filler<PortRegisters, R> filler) {
        handlers.add(new Handler<>(register, isOn, (request, asked) -> filler.fill(port(request), asked)));
    }

    private <R extends Attribute<R>> void ofNode(
            Access<R> register, Predicate<Node> isOn, Filler<NodeRegisters, R> filler) {
        handlers.add(new Handler<>(
                register, isOn, (request, asked) -> filler.fill(new NodeRegisters(request.node()), asked)));
    }

    @Override
    public boolean takes(Request request) {
        return request.attributeId() == Access.ATTRIBUTE_ID
                && Panel.of(request.node()).hasRegisters();
    }

    @Override
    public byte[] answer(Request request) throws Refusal {
        request.requireGet(1);
        byte[] register = read(request);
        byte[] mad = request.mad();
        int from = Math.min(register.length, Access.BLOCK_SIZE * (int) Access.BLOCK.get(mad, 0));
        int length = Math.min(Access.BLOCK_SIZE, register.length - from);
        System.arraycopy(register, from, mad, Access.OFFSET, length);
        Arrays.fill(mad, Access.OFFSET + length, Access.OFFSET + Access.BLOCK_SIZE, (byte) 0);
        return request.respond(MadStatus.OK);
    }

    private byte[] read(Request request) throws Refusal {
        if (request.modifier() == Ppcnt.ID && CLEAR.get(request.mad(), Access.OFFSET) == 1) {
            port(request).port().signal.clear(time.now());
        }
        for (Handler<?> handler : handlers) {
            if (handler.register().isSelectedBy(request.mad()) && handler.isOn().test(request.node())) {
                return handler.answer(request);
            }
        }
        byte[] other = ToolRegisters.read(request.mad(), request.node(), () -> port(request));
        if (other != null) {
            return other;
        }
        boolean hasPages = request.modifier() == Ppcnt.ID || request.modifier() == Pddr.ID;
        throw new Refusal(hasPages ? MadStatus.INVALID_FIELD : Access.UNSUPPORTED_REGISTER);
    }

    /** Every port register has its local port where PLIB has it. */
    private PortRegisters port(Request request) throws Refusal {
        Panel panel = Panel.of(request.node());
        Port port = panel.port((int) Plib.LOCAL_PORT.get(request.mad(), Access.OFFSET));
        if (port == null) {
            throw new Refusal(MadStatus.INVALID_FIELD);
        }
        return new PortRegisters(panel, port, time.now());
    }
}
