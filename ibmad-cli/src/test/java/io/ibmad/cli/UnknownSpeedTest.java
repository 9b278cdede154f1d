package io.ibmad.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.smp.MellanoxExtendedPortInfo;
import io.ibmad.testkit.MadFault;
import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.testkit.device.DeviceProfile;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Only a vendor's attribute tells FDR10 from QDR, so a command that shows speeds is incomplete without it. */
class UnknownSpeedTest {
    @ParameterizedTest
    @CsvSource({"iblinkinfo, 3", "ibnetdiscover, 3", "ibportstate 2 1, 3", "ibnetdiscover -l, 0", "ibhosts, 0"})
    void anUnansweredQuestionIsSaid(String command, int status) {
        SimulatedFabric sim = SimulatedFabric.builder()
                .devices(DeviceProfile.FDR10)
                .fatTree(4, 4)
                .build();
        assertThat(Run.on(sim.host(), command.split(" ", -1)))
                .returns(0, Run::status)
                .returns("", Run::err);

        sim.set(MadFault.lost().matching(mad -> mad.attributeId() == MellanoxExtendedPortInfo.TYPE.id()));
        Run run = Run.on(sim.host(), command.split(" ", -1));

        assertThat(run.status()).isEqualTo(status);
        assertThat(run.err().lines()).hasSize(status == 0 ? 0 : 1);
    }
}
