package io.ibmad.cli.support;

import java.util.List;
import java.util.Map;
import java.util.Stack;
import picocli.CommandLine.IParameterPreprocessor;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/**
 * Accepts the options with which every C tool says more on standard error, so that command lines keep working. Only
 * {@code -d} does anything: it adds a failure's stack trace. Failures are always shown, and {@code --capture} shows the
 * MADs.
 */
final class ClassicOptions implements IParameterPreprocessor {
    @Override
    @SuppressWarnings("JdkObsolete") // picocli's signature
    public boolean preprocess(Stack<String> words, CommandSpec command, ArgSpec none, Map<String, Object> info) {
        for (String name : List.of("-d", "--debug", "-e", "--errors", "-v", "--verbose")) {
            // Some tools give a letter a meaning of their own.
            if (!command.optionsMap().containsKey(name)) {
                command.addOption(OptionSpec.builder(name)
                        .type(boolean.class)
                        .hidden(true)
                        .build());
            }
        }
        return false;
    }
}
