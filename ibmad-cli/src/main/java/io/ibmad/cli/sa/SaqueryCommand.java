package io.ibmad.cli.sa;

import static java.util.Objects.requireNonNull;

import io.ibmad.Fabric;
import io.ibmad.cli.support.Answer;
import io.ibmad.cli.support.FabricTool;
import io.ibmad.cli.support.KeyDisplay;
import io.ibmad.cli.support.NodeNaming;
import io.ibmad.topology.file.NodeNameMap;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Reads saquery's command line. {@link Queries} does the asking. */
@Command(
        name = "saquery",
        description = "Query the subnet administrator's records.",
        sortOptions = false,
        abbreviateSynopsis = true,
        footer = {
            "%nQueries (a LID may also be a node's name, and any part may be empty):",
            "  NodeRecord, NR (the default)    LID",
            "  PortInfoRecord, PIR             LID/PORT/OPTIONS",
            "  SwitchInfoRecord, SWIR          LID",
            "  SMInfoRecord, SMIR              LID",
            "  LinkRecord, LR                  FROM_LID/PORT TO_LID/PORT",
            "  GUIDInfoRecord, GIR             LID/BLOCK",
            "  LFTRecord, LFTR                 LID/BLOCK",
            "  MFTRecord, MFTR                 LID/POSITION/BLOCK",
            "  PKeyTableRecord, PKTR           LID/PORT/BLOCK",
            "  SL2VLTableRecord, SL2VL         LID/IN_PORT/OUT_PORT",
            "  VLArbitrationTableRecord, VLAR  LID/PORT/BLOCK",
            "  InformInfoRecord, IIR           SUBSCRIBER_GID",
            "  PathRecord, PR; MCMemberRecord, MCMR; ServiceRecord, SR; ClassPortInfo, CPI"
        })
public final class SaqueryCommand extends FabricTool {
    private static final Set<QueryName> PLAIN_TABLES =
            EnumSet.of(QueryName.PR, QueryName.LR, QueryName.SR, QueryName.IIR);
    private static final Set<QueryName> NODE_FORMS = EnumSet.range(QueryName.ADAPTER_LIST, QueryName.NAME_OF_GUID);

    private static final Set<String> PATH_ENDS = Set.of("--src-to-dst", "--sgid-to-dgid");

    private final RecordFilters filters = new RecordFilters();
    private final Map<OptionSpec, QueryName> shortcuts = new HashMap<>();

    private @Nullable CommandSpec spec;

    @Mixin
    private final NodeNaming naming = new NodeNaming();

    @Mixin
    private final KeyDisplay keys = new KeyDisplay();

    @Option(names = "--src-to-dst", paramLabel = "SRC:DST", description = "The paths between two LIDs or names.")
    private @Nullable String lids;

    @Option(names = "--sgid-to-dgid", paramLabel = "SGID-DGID", description = "The paths between two GIDs.")
    private @Nullable String gids;

    @Parameters(paramLabel = "WORD", description = "A query's name, and what it selects.")
    private final List<String> words = new ArrayList<>();

    @Spec
    void declareOptions(CommandSpec command) {
        spec = command;
        shortcut(command, QueryName.NODES, "Node records: all, or those of a name.", "-N", "--N");
        shortcut(command, QueryName.ADAPTER_LIST, "The LIDs and names of all adapters.", "-D", "--list");
        shortcut(command, QueryName.LIDS_OF_NAME, "The LIDs of a name.", "-L", "--L");
        shortcut(command, QueryName.LID_OF_NAME, "The first LID of the one node with a name.", "-l", "--l");
        shortcut(command, QueryName.GUIDS_OF_NAME, "The port GUIDs of a name.", "-G", "--G");
        shortcut(command, QueryName.NAME_OF_LID, "The name of a LID.", "-O", "--O");
        shortcut(command, QueryName.NAME_OF_GUID, "The name of a port GUID.", "-U", "--U");
        shortcut(command, QueryName.MANAGERS, "The ports that run a subnet manager, or may not.", "-s", "--s");
        shortcut(command, QueryName.GROUPS, "Multicast groups.", "-g", "--g");
        shortcut(command, QueryName.MEMBERS, "Multicast members: all, or those of an MLID.", "-m", "--m");
        shortcut(command, QueryName.PR, "Path records.", "-p", "--p");
        shortcut(command, QueryName.LR, "Link records.", "-x", "--x");
        shortcut(command, QueryName.SR, "Service records.", "-S", "--S");
        shortcut(command, QueryName.IIR, "Trap subscriptions.", "-I", "--I");
        shortcut(command, QueryName.CPI, "The subnet administrator's ClassPortInfo.", "-c", "--c");
        filters.declare(command);
    }

    private void shortcut(CommandSpec command, QueryName query, String description, String name, String longName) {
        OptionSpec option = OptionSpec.builder(name, longName)
                .type(boolean.class)
                .description(description)
                .build();
        command.addOption(option);
        shortcuts.put(option, query);
    }

    @Override
    public Integer call() {
        QueryName query = takeQueryName();
        NodeNameMap names = naming.read();
        try (Fabric fabric = open()) {
            Arguments arguments = new Arguments(words, fabric.administration(), names, this::warn);
            Answer answer =
                    new Queries(arguments, filters, new PathEnds(lids, gids), keys.shown(), this::attempt).ask(query);
            filters.unused().forEach(option -> warn("This query has no use for " + option + ", which is ignored."));
            printAnswer(answer);
        }
        return exitStatus(false);
    }

    /** Of several queries, the last one wins, but as in the C tool one for a plain table loses to any other. */
    private QueryName takeQueryName() {
        List<QueryName> chosen = new ArrayList<>();
        for (OptionSpec option :
                requireNonNull(spec).commandLine().getParseResult().matchedOptions()) {
            QueryName query = PATH_ENDS.contains(option.longestName()) ? QueryName.PR : shortcuts.get(option);
            if (query != null) {
                chosen.add(query);
            }
        }
        if (chosen.isEmpty()) {
            Optional<QueryName> named = words.stream().findFirst().flatMap(QueryName::of);
            named.ifPresent(_ -> words.removeFirst());
            return named.orElse(QueryName.NR);
        }
        QueryName last = chosen.reversed().stream()
                .filter(query -> !PLAIN_TABLES.contains(query))
                .findFirst()
                .orElse(chosen.getLast());
        // -N asks for node records, and leaves their form to an earlier -D, -L, -l, -G, -O or -U.
        return last != QueryName.NODES
                ? last
                : chosen.reversed().stream()
                        .filter(NODE_FORMS::contains)
                        .findFirst()
                        .orElse(last);
    }
}
