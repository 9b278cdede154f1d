package io.ibmad.cli.snapshot;

import io.ibmad.Fabric;
import io.ibmad.cli.support.DiscoveringTool;
import io.ibmad.snapshot.Changes;
import io.ibmad.text.Text;
import io.ibmad.topology.file.NodeNameMap;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code ibmad diff}. */
@Command(
        name = "diff",
        description = "Say what has changed since a snapshot.",
        footer =
                "%nOLD and NEW are files of any kind that --from takes.%nThe exit status is 1 if anything changed, and else 3 if anything went unread.")
@SuppressWarnings("NullAway.Init") // picocli sets the first file
public final class DiffCommand extends DiscoveringTool {
    @Parameters(index = "0", paramLabel = "OLD", description = "The earlier fabric.")
    private Path oldFile;

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "NEW",
            description = "The later fabric (default: the live one).")
    private @Nullable Path newFile;

    @Override
    public Integer call() {
        NodeNameMap names = names();
        Changes changes;
        try (Fabric earlier = Fabric.open(oldFile);
                Fabric later = newFile == null ? openForDiscovery() : Fabric.open(newFile)) {
            changes = Changes.between(
                    earlier, discoverWithoutWarnings(earlier, names), later, discoverWithoutWarnings(later, names));
        }
        if (json()) {
            printJson(ChangesJson.of(changes));
        } else {
            print(changes);
        }
        changes.missed().forEach(this::warnOfMissing);
        if (changes.earlier()
                .time()
                .flatMap(then -> changes.later().time().filter(then::isAfter))
                .isPresent()) {
            warn("OLD is the later of the two, so counters that grew seem to have been reset.");
        }
        return exitStatus(!changes.list().isEmpty());
    }

    @Override
    protected boolean namesItsSource() {
        return true;
    }

    private void print(Changes changes) {
        out().println("Old: " + changes.earlier());
        out().println("New: " + changes.later());
        changes.list().forEach(out()::println);
        changes.notApplicable().forEach(line -> out().println("Not compared: " + Text.printable(line)));
        out().println("Changes: " + changes.list().size()
                + (changes.missed().isEmpty() ? "." : "; not everything could be read."));
    }
}
