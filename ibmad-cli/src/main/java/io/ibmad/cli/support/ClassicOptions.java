package io.ibmad.cli.support;

import java.util.List;
import java.util.Map;
import java.util.Stack;
import picocli.CommandLine.IParameterPreprocessor;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/**
 * Adds the options that all C tools share, except where a tool gives the letter a meaning of its own. Of those that make
 * a C tool say more, only {@code -d} does anything: it adds a failure's stack trace. Failures are always shown, and
 * {@code --capture} shows the MADs.
 */
final class ClassicOptions implements IParameterPreprocessor {
    static final String SM_PORT = "--sm_port";

    @Override
    @SuppressWarnings("JdkObsolete") // picocli's signature
    public boolean preprocess(Stack<String> words, CommandSpec command, ArgSpec none, Map<String, Object> info) {
        for (String name : List.of("-d", "--debug", "-e", "--errors", "-v", "--verbose")) {

            if (!command.optionsMap().containsKey(name)) {
                command.addOption(OptionSpec.builder(name)
                        .type(boolean.class)
                        .hidden(true)
                        .build());
            }
        }
        if (command.userObject() instanceof FabricTool
                && command.optionsMap().containsKey("-G")
                && !command.optionsMap().containsKey("-s")) {
            command.addOption(OptionSpec.builder("-s", SM_PORT)
                    .type(String.class)
                    .paramLabel("LID")
                    .description("Ask the subnet administrator at this LID.")
                    .build());
        }
        return false;
    }
}
