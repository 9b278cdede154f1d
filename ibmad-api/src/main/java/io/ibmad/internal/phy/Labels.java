package io.ibmad.internal.phy;

import io.ibmad.internal.register.Pllp;
import io.ibmad.internal.register.SwitchChip;
import io.ibmad.topology.Port;
import java.util.Optional;
import java.util.function.Supplier;

/** Where a switch's ports are on its front panel: the cage, then the port in the cage and the split where those exist. */
final class Labels {
    private Labels() {}

    static Supplier<Optional<String>> ask(Questions questions, Port port, int localPort) {
        if (!port.node().isSwitch()) {
            return Optional::empty;
        }
        SwitchChip chip = SwitchChip.of(port.node().deviceId());
        if (!chip.tellsLabels()) {
            return port::label;
        }
        Supplier<Optional<Pllp>> place = questions.ask(Pllp.ACCESS, localPort);
        return () -> place.get().map(Labels::fromRegister);
    }

    private static String fromRegister(Pllp place) {
        return place.get(Pllp.CAGE)
                + (place.get(Pllp.PORTS_IN_CAGE) > 0 ? "/" + place.get(Pllp.PORT_IN_CAGE) : "")
                + (place.get(Pllp.SPLITS) > 0 ? "/" + (place.get(Pllp.SPLIT) + 1) : "");
    }
}
