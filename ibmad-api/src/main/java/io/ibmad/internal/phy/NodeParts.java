package io.ibmad.internal.phy;

import io.ibmad.failure.Outcome;
import io.ibmad.internal.register.Fore;
import io.ibmad.internal.register.Mfcr;
import io.ibmad.internal.register.Mfsm;
import io.ibmad.internal.register.Mpein;
import io.ibmad.internal.register.Mtmp;
import io.ibmad.phy.NodePhysics;
import io.ibmad.phy.Sensor;
import io.ibmad.topology.Port;
import java.util.BitSet;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Supplier;

/** Which registers make up a node's physical state, and what their fields mean. */
final class NodeParts {
    private static final int CHIP_SENSOR = 0;
    private static final double STEPS_PER_DEGREE = 8;

    private NodeParts() {}

    /** Asks which fans a switch has, as a mask. */
    static Supplier<Outcome<Long>> fansPresent(Questions questions, Port port) {
        Supplier<Optional<Mfcr>> control = port.node().isSwitch() ? questions.tryAsking(Mfcr.ACCESS) : Optional::empty;
        return () -> new Outcome.Success<>(
                control.get().map(register -> register.get(Mfcr.FANS)).orElse(0L));
    }

    static Supplier<Outcome<NodePhysics>> all(Questions questions, Port port, long fans) {
        var heat = questions.ask(Mtmp.ACCESS, CHIP_SENSOR);
        Supplier<Optional<Mpein>> pcie = port.node().isSwitch() ? Optional::empty : questions.tryAsking(Mpein.ACCESS);
        var slow = questions.askIf(fans != 0, Fore.ACCESS);
        var speeds = BitSet.valueOf(new long[] {fans}).stream()
                .mapToObj(fan -> questions.ask(Mfsm.ACCESS, fan))
                .toList();
        return () -> {
            long tooSlow =
                    slow.get().map(register -> register.get(Fore.TOO_SLOW)).orElse(0L);
            return new Outcome.Success<>(new NodePhysics(
                    heat.get().map(NodeParts::celsius),
                    speeds.stream()
                            .flatMap(speed -> speed.get().stream())
                            .map(speed -> fan(speed, tooSlow))
                            .toList(),
                    pcie.get().filter(link -> link.get(Mpein.WIDTH) != 0).map(NodeParts::pcie)));
        };
    }

    private static Sensor celsius(Mtmp sensor) {
        double limit = (short) sensor.get(Mtmp.WARNING_LIMIT) / STEPS_PER_DEGREE;
        return new Sensor(
                (short) sensor.get(Mtmp.TEMPERATURE) / STEPS_PER_DEGREE,
                OptionalDouble.empty(),
                limit > 0 ? OptionalDouble.of(limit) : OptionalDouble.empty());
    }

    private static NodePhysics.Fan fan(Mfsm speed, long tooSlow) {
        int number = (int) speed.get(Mfsm.FAN);
        int rpm = (int) speed.get(Mfsm.RPM);
        return new NodePhysics.Fan(number, rpm, rpm == 0 || (tooSlow >> number & 1) != 0);
    }

    private static NodePhysics.Pcie pcie(Mpein link) {
        return new NodePhysics.Pcie(
                (int) link.get(Mpein.WIDTH),
                generation(link.get(Mpein.SPEED)),
                (int) link.get(Mpein.BEST_WIDTH),
                generation(link.get(Mpein.BEST_SPEED)));
    }

    /** Bits 0 to 2 stand for generations 1 to 3, and each bit from 4 for the generation of its own number. */
    private static int generation(long speeds) {
        int highestBit = Long.SIZE - 1 - Long.numberOfLeadingZeros(speeds);
        return highestBit < 3 ? highestBit + 1 : highestBit;
    }
}
