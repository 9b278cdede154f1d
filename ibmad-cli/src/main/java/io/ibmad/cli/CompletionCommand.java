package io.ibmad.cli;

import io.ibmad.cli.json.Json;
import io.ibmad.cli.support.ExitStatus;
import io.ibmad.cli.support.Tool;
import picocli.AutoComplete;
import picocli.CommandLine.Command;

/** {@code ibmad completion}. */
@Command(description = "Print the completion script for bash and zsh: source <(ibmad completion)")
final class CompletionCommand extends Tool {
    @Override
    public Integer call() {
        String script = AutoComplete.bash("ibmad", Main.commandLine(null));
        if (json()) {
            printJson(Json.object("script", script));
        } else {
            out().print(script);
        }
        return ExitStatus.OK;
    }
}
