package io.ibmad.cli.smp;

import io.ibmad.Fabric;
import io.ibmad.address.Lid;
import io.ibmad.address.NodeAddress;
import io.ibmad.cli.json.Json;
import io.ibmad.cli.support.ExitStatus;
import io.ibmad.cli.support.FabricTool;
import io.ibmad.cli.support.Given;
import io.ibmad.cli.support.NodeAddressing;
import io.ibmad.failure.IbmadException;
import io.ibmad.failure.MadStatusException;
import io.ibmad.failure.MadTimeoutException;
import io.ibmad.failure.NotFoundException;
import io.ibmad.internal.codec.Numbers;
import io.ibmad.smp.PortCapability;
import io.ibmad.smp.PortInfo;
import io.ibmad.smp.SmInfo;
import io.ibmad.smp.SmState;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Shows a subnet manager's SMInfo, or sends it a control request. */
@Command(name = "sminfo", description = "Show the state of a subnet manager, or change it.")
public final class SminfoCommand extends FabricTool {
    private static final List<String> STATES =
            List.of("SMINFO_NOTACT", "SMINFO_DISCOVER", "SMINFO_STANDBY", "SMINFO_MASTER");
    private static final int LAST_CONTROL = 5;

    @Mixin
    private NodeAddressing addressing = new NodeAddressing();

    @Option(
            names = {"-s", "--state"},
            paramLabel = "0-3",
            description = "The sender's state in a control request (default: 2, standby).")
    private String state = Integer.toString(SmState.STANDBY.code());

    @Option(
            names = {"-p", "--priority"},
            paramLabel = "0-15",
            description = "The sender's priority in a control request.")
    private String priority = "0";

    @Option(
            names = {"-a", "--activity"},
            paramLabel = "COUNT",
            description = "The sender's activity count in a control request.")
    private String activity = "0";

    @Parameters(index = "0", arity = "0..1", paramLabel = "ADDRESS", description = "The manager (default: the master).")
    private @Nullable String address;

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "MODIFIER",
            description = "A control request: 1 handover, 2 acknowledge, 3 disable, 4 standby, 5 discover.")
    private String modifier = "0";

    @Override
    public Integer call() {
        Given<NodeAddress> node = address == null ? null : addressing.node(address);
        int control = Numbers.parse("modifier", modifier, 0, LAST_CONTROL);
        SmInfo sender = SmInfo.TYPE
                .builder()
                .set(SmInfo.STATE, Numbers.parse("state", state, 0, SmState.MASTER.code()))
                .set(SmInfo.PRIORITY, Numbers.parse("priority", priority, 0, 15))
                .set(SmInfo.ACT_COUNT, Unsigned32.parse("activity count", activity))
                .build();
        try (Fabric fabric = control == 0 ? open() : open(builder().allowWrites())) {
            if (node == null) {
                SmInfo master = ask(fabric, () -> fabric.localPort().smLid(), fabric.subnet()::smInfo);
                print(master, fabric.localPort().smLid());
            } else {
                Destination manager = Destination.of(node.in(fabric), fabric);
                SmInfo info = ask(
                        fabric,
                        manager::address,
                        () -> control == 0
                                ? fabric.subnet().get(SmInfo.TYPE, manager.address())
                                : fabric.subnet().set(sender, manager.address(), control));
                print(info, manager.lid());
            }
        }
        return ExitStatus.OK;
    }

    /** Only a subnet manager answers SMInfo, so a sound node without one is as silent as one that is out of reach. */
    private static SmInfo ask(Fabric fabric, Supplier<NodeAddress> node, Supplier<SmInfo> question) {
        try {
            return question.get();
        } catch (MadTimeoutException | MadStatusException e) {
            if (lacksManager(fabric, node.get())) {
                throw new NotFoundException(
                        e.operation(),
                        e.target(),
                        "the node answers, but no subnet manager runs there",
                        "'ibmad saquery -s' lists those that run; if none does, start one");
            }
            throw e;
        }
    }

    private static boolean lacksManager(Fabric fabric, NodeAddress node) {
        try {
            return !fabric.subnet().get(PortInfo.TYPE, node).has(PortCapability.SM);
        } catch (IbmadException _) {
            return false;
        }
    }

    private void print(SmInfo info, Lid lid) {
        int code = info.state().code();
        if (json()) {
            printJson(Json.object(
                    "lid", lid.isUnicast() ? lid : null,
                    "portGuid", info.guid(),
                    "activityCount", info.actCount(),
                    "priority", info.priority(),
                    "state", info.state()));
        } else {
            out().println("sminfo: sm lid " + lid + " sm guid "
                    + Numbers.hex(info.guid().value(), 1)
                    + ", activity count " + info.actCount() + " priority " + info.priority() + " state " + code + " "
                    + (code < STATES.size() ? STATES.get(code) : "???"));
        }
    }
}
