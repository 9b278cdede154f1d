package io.ibmad.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.testkit.SimulatedHost;
import io.ibmad.transport.Adapter;
import io.ibmad.transport.Host;
import io.ibmad.transport.MadTransport;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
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
    void aLongOptionMayBeAbbreviatedAndAnAmbiguousOneRepeatsNoKey() {
        assertThat(Run.of("--sim", "smpquery", "--time", "900", "nodeinfo", "1").status())
                .isZero();
        Run ambiguous = Run.of("--sim", "smpquery", "--s=0x5ec2e7", "nodeinfo", "1");
        assertThat(ambiguous.status()).isEqualTo(2);
        assertThat(ambiguous.err()).doesNotContain("5ec2e7");
    }

    @Test
    void aHostWithNoAdapterIsToldOfTheSimulator() {
        Run run = Run.on(SimulatedHost.builder().build(), "perfquery");
        assertThat(run.status()).isEqualTo(3);
        assertThat(run.err()).contains("no RDMA adapter", "add --sim").hasLineCount(1);
    }

    @SuppressWarnings("ReturnValueIgnored")
    static Stream<Runnable> bugs() {
        return Stream.of(() -> new ArrayList<>(-1), () -> List.of().getFirst(), () -> {
            throw new StackOverflowError();
        });
    }

    @ParameterizedTest
    @MethodSource("bugs")
    void aBugIsNeitherAFindingNorTheUsersMistakeAndDebuggingShowsWhereItIs(Runnable bug) {
        Run plain = Run.on(new FailingHost(bug), "perfquery");
        assertThat(plain.status()).isEqualTo(3);
        assertThat(plain.err()).startsWith("ibmad: Internal error").hasLineCount(1);

        assertThat(Run.on(new FailingHost(bug), "perfquery", "-d").err()).contains("FailingHost.adapters");
        assertThat(Run.on(new FailingHost(bug), "iblinkinfo", "--debug").err()).contains("FailingHost.adapters");
        assertThat(Run.on(new FailingHost(bug), "iblinkinfo", "-d").err()).hasLineCount(1);
    }

    private record FailingHost(Runnable bug) implements Host {
        @Override
        public List<Adapter> adapters() {
            bug.run();
            return List.of();
        }

        @Override
        public MadTransport open(String adapter, int port) {
            throw new UnsupportedOperationException();
        }
    }

    @Test
    void everyCommandOfTheTrainingRunSucceeds() {
        Host host = SimulatedFabric.demo().host();
        assertThat(Training.COMMAND_LINES)
                .allSatisfy(line ->
                        assertThat(Run.on(host, line.split(" ", -1)).status()).isIn(0, 1));
    }

    @Test
    void completionKnowsEveryCommandAndItsOptions() {
        assertThat(Run.of("completion").out()).contains(commands()).contains("--reset_after_read");
    }

    @Test
    void anOptionBeforeItsCommandIsToldWhereToGo() {
        assertThat(Run.of("-C", "mlx5_0", "perfquery", "2", "1").err())
                .contains("'-C': a command's own options go after its name");
    }
}
