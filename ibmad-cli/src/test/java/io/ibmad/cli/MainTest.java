package io.ibmad.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class MainTest {
    static Set<String> commands() {
        return Commands.all().keySet();
    }

    @ParameterizedTest
    @MethodSource("commands")
    void everyCommandHasHelpAndJson(String command) {
        Run run = Run.of(command, "--help");
        assertThat(run.status()).isZero();
        assertThat(run.out()).contains("ibmad " + command, "--json");
    }

    @Test
    void aMistakeIsOneLineThatRepeatsNoKey() {
        assertThat(Run.of("smpquery", "--mkey=0x5ec2e7", "nodeinfo", "1"))
                .isEqualTo(new Run(2, "", "ibmad: Unknown option '--mkey' (see 'ibmad smpquery --help')\n"));
        assertThat(Run.of("perfqeury", "2", "1"))
                .isEqualTo(new Run(2, "", "ibmad: Unknown command 'perfqeury' (see 'ibmad --help')\n"));
    }

    @Test
    void completionKnowsEveryCommandAndItsOptions() {
        assertThat(Run.of("completion").out()).contains(commands()).contains("--reset_after_read");
    }
}
