package io.ibmad.cli.support;

import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.cli.Run;
import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.SmpHeader;
import io.ibmad.sa.SaHeader;
import io.ibmad.sa.record.PathRecord;
import io.ibmad.testkit.MadFault;
import io.ibmad.testkit.SentMad;
import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.testkit.SimulatedHost;
import io.ibmad.transport.Host;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FabricToolTest {
    private final SimulatedFabric sim = SimulatedFabric.fatTree(4);
    private final Host twoAdapters = SimulatedHost.builder()
            .infiniBand("mlx5_0", sim.node(1))
            .infiniBand("mlx5_1", sim.node(2))
            .build();

    @TempDir
    private Path directory;

    @Test
    void saysWhichPortItChoseOnlyIfThereWasAChoice() {
        assertThat(run("ibaddr").err())
                .startsWith("ibmad: Using mlx5_0 port 1.")
                .hasLineCount(1);
        assertThat(run("ibaddr -C mlx5_1").err()).isEmpty();
        assertThat(Run.on(sim.host(), "ibaddr").err()).isEmpty();
    }

    @Test
    void theConfigurationChoosesThePortUnlessAnOptionDoes() throws IOException {
        String config = config("\ufeff# The storage fabric\r\n\r\nCA = mlx5_1\r\nport=1\r\nMLX_EPI=false\r\n");
        assertThat(run("ibaddr" + config)).isEqualTo(run("ibaddr -C mlx5_1")).isNotEqualTo(run("ibaddr -C mlx5_0"));
        assertThat(run("ibaddr -C mlx5_0" + config)).isEqualTo(run("ibaddr -C mlx5_0"));
    }

    @Test
    void theConfigurationGivesKeysAndTheTimeout() throws IOException {
        String config = config("CA=mlx5_0\nm_key=0x5ec2e7\nsa_key=1\ntimeout=50\n");
        run("smpquery nodeinfo 2" + config);
        assertThat(SmpHeader.M_KEY.get(lastSent().bytes(), 0)).isEqualTo(0x5ec2e7);
        run("saquery NR" + config);
        assertThat(SaHeader.SM_KEY.get(lastSent().bytes(), 0)).isEqualTo(1);
        assertThat(run("smpquery nodeinfo 999" + config).err()).contains("of 50 ms");
    }

    @ParameterizedTest
    @CsvSource({"m_key=0x5ec2e7z, 2, line 2: the M_Key is not", "mkey=0x5ec2e7, 0, line 2 is no known setting"})
    void aBadLineIsNamedAndNotQuoted(String line, int status, String message) throws IOException {
        Run run = run("ibaddr" + config("CA=mlx5_0\n" + line));
        assertThat(run.status()).isEqualTo(status);
        assertThat(run.err()).contains(message).doesNotContain("5ec2e7");
    }

    @ParameterizedTest
    @CsvSource({"-Y 1", "--use-pkey 0x8005"})
    void aPartitionAndAServiceLevelCanBeChosen(String option) {
        sim.subnetManager()
                .setPartition(5, List.of(sim.node(1).port(1), sim.node(2).port(1)), List.of());
        assertThat(run("perfquery 2 1 --use-sl 3 " + option).status()).isZero();
        assertThat(lastSent().to().pKey()).isEqualTo(0x8005);
        assertThat(lastSent().to().serviceLevel()).isEqualTo(3);
    }

    @Test
    void anIndexWithoutAPKeyIsRefused() {
        assertThat(run("perfquery 2 1 -C mlx5_0 -Y 9"))
                .isEqualTo(new Run(2, "", "ibmad: mlx5_0 port 1 has no P_Key at index 9\n"));
    }

    @Test
    void theDeadlineEndsAWaitBeforeTheAttemptsDo() {
        assertThat(run("smpquery nodeinfo 999 --deadline 0.5").err()).contains("deadline");
    }

    @Test
    void theKeysOfTheOtherClassesComeFromFiles() throws IOException {
        Files.writeString(directory.resolve("guid2lid"), "0x77 2 2");
        Files.writeString(directory.resolve("guid2pmkey"), "0x77 0x44");
        assertThat(keyOf("perfquery 2 1" + config("pm_key=4"))).isEqualTo(4);
        assertThat(keyOf("vendstat -N 2" + config("vs_key=10"))).isEqualTo(10);
        assertThat(keyOf("ibccquery CI 2" + config("cc_key=33"))).isEqualTo(33);
        assertThat(keyOf("perfquery 2 1" + config("pm_key=4\nkey_dir=."))).isEqualTo(0x44);
        assertThat(keyOf("perfquery 2 1 --key-dir " + directory)).isEqualTo(0x44);
    }

    private long keyOf(String line) {
        assertThat(run(line).status()).isZero();
        return SmpHeader.M_KEY.get(lastSent().bytes(), 0);
    }

    @ParameterizedTest
    @CsvSource({
        "smpquery nodeinfo -G %s",
        "perfquery -G %s 1",
        "ibroute -G %s",
        "ibtracert -G %s %<s",
        "ibaddr -G %s",
        "ibportstate -G %s 1",
        "vendstat -N -G %s",
        "iblinkinfo -G %s",
        "ibqueryerrors -G %s"
    })
    void aGuidIsFoundByAnAdministratorThatTellsOnlyPaths(String line) {
        sim.set(MadFault.lost()
                .in(ManagementClass.ADMINISTRATION)
                .matching(mad -> mad.attributeId() != PathRecord.TYPE.id()));
        Run run = run(line.formatted(sim.switches().getFirst().guid()) + " -C mlx5_0");
        assertThat(run.err()).isEmpty();
        assertThat(run.status()).isZero();
    }

    @Test
    void anotherAdministratorCanBeAsked() {
        assertThat(run("smpquery -s 999 nodeinfo -G "
                                + sim.switches().getFirst().guid())
                        .err())
                .contains("the SA at LID 999");
    }

    @ParameterizedTest
    @CsvSource({
        "perfquery 999 1, needs no PM_Key; it or this port must be a full member of partition 0x7fff",
        "vendstat -N 999, needs no VS_Key",
        "saquery -p, A long table may need a longer timeout",
        "saquery NR, under a strict trust model"
    })
    void silenceNamesItsLikelyCauses(String line, String remedy) {
        sim.set(MadFault.lost().in(ManagementClass.ADMINISTRATION));
        assertThat(run(line).err()).contains(remedy);
    }

    private String config(String text) throws IOException {
        return " -z " + Files.writeString(directory.resolve("ibdiag.conf"), text);
    }

    private SentMad lastSent() {
        return sim.log().mads().getLast();
    }

    private Run run(String line) {
        return Run.on(twoAdapters, line.split(" ", -1));
    }
}
