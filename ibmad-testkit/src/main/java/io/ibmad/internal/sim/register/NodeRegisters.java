package io.ibmad.internal.sim.register;

import io.ibmad.internal.register.Fore;
import io.ibmad.internal.register.Mfcr;
import io.ibmad.internal.register.Mfsm;
import io.ibmad.internal.register.Mpein;
import io.ibmad.internal.register.Mtmp;
import io.ibmad.internal.register.Pcam;
import io.ibmad.internal.sim.model.Chassis;
import io.ibmad.internal.sim.model.Node;
import io.ibmad.internal.sim.wire.Refusal;
import io.ibmad.link.LinkSpeed;
import java.util.Arrays;

/** Fills in the registers of a node from its {@link Chassis}. */
public record NodeRegisters(Node node) {
    /** The fans of every simulated switch. */
    public static final int FANS = 6;

    private static final int PCIE_LANES = 16;
    private static final int STEPS_PER_DEGREE = 8;

    Pcam features(Pcam request) {
        byte[] all = new byte[Pcam.FEATURES.width() / Byte.SIZE];
        Arrays.fill(all, (byte) -1);
        return request.toBuilder()
                .set(Pcam.REGISTERS, all)
                .set(Pcam.FEATURES, all)
                .build();
    }

    Mtmp temperature(Mtmp request) throws Refusal {
        Refusal.unlessValid(request.get(Mtmp.SENSOR) == 0);
        double celsius = node.chassis
                .all(Chassis.HotChip.class)
                .mapToDouble(Chassis.HotChip::celsius)
                .max()
                .orElse(node.isSwitch() ? 61 : 54);
        return request.toBuilder()
                .set(Mtmp.TEMPERATURE, Math.round(celsius * STEPS_PER_DEGREE))
                .set(Mtmp.WARNING_LIMIT, 105 * STEPS_PER_DEGREE)
                .build();
    }

    Mpein pcie(Mpein request) {
        int best = node.reaches(LinkSpeed.XDR) ? 6 : node.reaches(LinkSpeed.NDR) ? 5 : 4;
        int lanes = node.chassis
                .all(Chassis.BadSlot.class)
                .mapToInt(Chassis.BadSlot::lanes)
                .reduce(PCIE_LANES, Math::min);
        int generation = node.chassis
                .all(Chassis.BadSlot.class)
                .mapToInt(Chassis.BadSlot::generation)
                .reduce(best, Math::min);
        return request.toBuilder()
                .set(Mpein.BEST_WIDTH, PCIE_LANES)
                .set(Mpein.BEST_SPEED, speedBit(best))
                .set(Mpein.BUS_ADDRESS, 0x3b00)
                .set(Mpein.WIDTH, lanes)
                .set(Mpein.SPEED, speedBit(generation))
                .build();
    }

    private static int speedBit(int generation) {
        return 1 << (generation <= 3 ? generation - 1 : generation);
    }

    Mfcr fans(Mfcr request) {
        return request.toBuilder().set(Mfcr.FANS, (1 << FANS) - 1).build();
    }

    Mfsm fanSpeed(Mfsm request) throws Refusal {
        long fan = request.get(Mfsm.FAN);
        Refusal.unlessValid(fan < FANS);
        return request.toBuilder()
                .set(Mfsm.RPM, (stoppedFans() >> fan & 1) != 0 ? 0 : 9_000 + 40 * fan)
                .build();
    }

    Fore slowFans(Fore request) {
        return request.toBuilder().set(Fore.TOO_SLOW, stoppedFans()).build();
    }

    private int stoppedFans() {
        return node.chassis
                .all(Chassis.StoppedFan.class)
                .mapToInt(stopped -> 1 << stopped.fan())
                .reduce(0, (a, b) -> a | b);
    }
}
