package io.ibmad.internal.phy;

import io.ibmad.internal.register.Pllp;
import io.ibmad.internal.register.SwitchChip;
import io.ibmad.topology.Port;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Where a switch's ports are on its front panel: the cage, then the port in the cage and the split where those exist. */
final class Labels {
    private Labels() {}

    static Supplier<Optional<String>> ask(Questions questions, Port port, Device device, int localPort) {
        if (!port.node().isSwitch()) {
            return Optional::empty;
        }
        SwitchChip chip = SwitchChip.of(port.node().deviceId());
        if (!chip.tellsLabels()) {
            return () -> Optional.of(
                    fromNumber(port.number(), chip, device.localPorts().keySet()));
        }
        Supplier<Optional<Pllp>> place = questions.ask(Pllp.ACCESS, localPort);
        return () -> place.get().map(Labels::fromRegister);
    }

    /** A switch that is set up for split cables has two numbers for each port, and uses the second if the port is split. */
    private static String fromNumber(int number, SwitchChip chip, Set<Integer> inUse) {
        boolean splitReady = inUse.contains(chip.unsplitPorts + 1);
        int position = splitReady ? (number - 1) / 2 : number - 1;
        boolean isSplit = splitReady && inUse.contains(2 * position + 2);
        return (position / chip.portsInCage + 1)
                + (chip.portsInCage > 1 ? "/" + (position % chip.portsInCage + 1) : "")
                + (isSplit ? "/" + (number - 2 * position) : "");
    }

    private static String fromRegister(Pllp place) {
        return place.get(Pllp.CAGE)
                + (place.get(Pllp.PORTS_IN_CAGE) > 0 ? "/" + place.get(Pllp.PORT_IN_CAGE) : "")
                + (place.get(Pllp.SPLITS) > 0 ? "/" + (place.get(Pllp.SPLIT) + 1) : "");
    }
}
