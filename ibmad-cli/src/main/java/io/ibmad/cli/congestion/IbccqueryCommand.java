package io.ibmad.cli.congestion;

import io.ibmad.Fabric;
import io.ibmad.FabricBuilder;
import io.ibmad.address.Lid;
import io.ibmad.address.LidPort;
import io.ibmad.address.PortAddress;
import io.ibmad.cli.support.Answer;
import io.ibmad.cli.support.ExitStatus;
import io.ibmad.cli.support.FabricTool;
import io.ibmad.cli.support.Given;
import io.ibmad.cli.support.KeyDisplay;
import io.ibmad.cli.support.PortAddressing;
import io.ibmad.congestion.CongestionInfo;
import io.ibmad.congestion.CongestionKeyInfo;
import io.ibmad.congestion.CongestionTimestamp;
import io.ibmad.congestion.SwitchCongestionSetting;
import io.ibmad.internal.codec.Numbers;
import io.ibmad.text.Text;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Shows one congestion control attribute. */
@Command(
        name = "ibccquery",
        description = "Show the congestion control settings or log of a node.",
        footer = {
            "%nOperations, in either case:",
            "  ClassPortInfo (CP), CongestionInfo (CI), CongestionKeyInfo (CK),",
            "  CongestionLog (CL), Timestamp (TI)",
            "of a switch:",
            "  SwitchCongestionSetting (SS), SwitchPortCongestionSetting (SP)",
            "of an adapter:",
            "  CACongestionSetting (CS), CongestionControlTable (CT)"
        })
public final class IbccqueryCommand extends FabricTool {
    @Mixin
    private PortAddressing addressing = new PortAddressing();

    @Option(
            names = {"-c", "--cckey"},
            paramLabel = "KEY",
            description = "The CC_Key, or x to be prompted for it.")
    private @Nullable String ccKey;

    @Mixin
    private KeyDisplay keys = new KeyDisplay();

    @Option(
            names = {"-r", "--reset_after_read"},
            description = "Allow CongestionLog, whose reading resets the node's count of events.")
    private boolean resets;

    @Parameters(index = "0", paramLabel = "OPERATION", description = "What to show; see below.")
    private String operation = "";

    @Parameters(index = "1", paramLabel = "ADDRESS", description = "The node.")
    private String address = "";

    @Parameters(index = "2", arity = "0..1", paramLabel = "PORT", description = "For SP, one port (default: all).")
    private String port = "0";

    @Override
    public Integer call() {
        Function<CongestionQuery, Answer> question = question(Numbers.parse("port", port, 0, LidPort.MAX_PORT));
        Given<PortAddress> node = addressing.port(address);
        FabricBuilder builder = ccKey == null ? builder() : builder().ccKey(parseKey("CC_Key", ccKey));
        try (Fabric fabric = open(resets ? builder.allowWrites() : builder)) {
            Lid lid = fabric.administration().lid(node.in(fabric));
            printAnswer(question.apply(new CongestionQuery(fabric, lid)));
        }
        return ExitStatus.OK;
    }

    private Function<CongestionQuery, Answer> question(int port) {
        return switch (operation.toLowerCase(Locale.ROOT)) {
            case "classportinfo", "cp" -> CongestionQuery::classPortInfo;
            case "congestioninfo", "ci" -> query -> query.whole(CongestionInfo.TYPE, false);
            case "congestionkeyinfo", "ck" -> query -> query.whole(CongestionKeyInfo.TYPE, keys.shown());
            case "congestionlog", "cl" -> {
                if (!resets) {
                    throw new IllegalArgumentException(
                            "reading the log resets the node's count of congestion events: add -r to allow that");
                }
                yield CongestionQuery::log;
            }
            case "timestamp", "ti" -> query -> query.whole(CongestionTimestamp.TYPE, false);
            case "switchcongestionsetting", "ss" -> query -> query.whole(SwitchCongestionSetting.TYPE, false);
            case "switchportcongestionsetting", "sp" -> query -> query.switchPorts(port);
            case "cacongestionsetting", "cs" -> CongestionQuery::adapterSetting;
            case "congestioncontroltable", "ct" -> CongestionQuery::controlTable;
            default ->
                throw new IllegalArgumentException(
                        "there is no operation '" + Text.excerpt(operation) + "' (see 'ibmad ibccquery --help')");
        };
    }
}
