package io.ibmad.internal.sim.register;

import io.ibmad.attribute.AttributeBuilder;
import io.ibmad.attribute.Field;
import io.ibmad.internal.register.Pddr;
import io.ibmad.internal.register.Plib;
import io.ibmad.internal.register.Pllp;
import io.ibmad.internal.register.Pmlp;
import io.ibmad.internal.register.Ppcnt;
import io.ibmad.internal.register.Ppcnt.Statistics;
import io.ibmad.internal.register.Pphcr;
import io.ibmad.internal.sim.model.Panel;
import io.ibmad.internal.sim.model.Port;
import io.ibmad.internal.sim.model.Signal;
import io.ibmad.link.LinkSpeed;
import io.ibmad.link.PhysicalState;
import io.ibmad.phy.Diagnosis;
import io.ibmad.phy.FecMode;
import io.ibmad.phy.LinkDown;
import io.ibmad.pma.Counter;
import java.util.stream.IntStream;

/**
 * Fills in the registers of a port from its {@link Signal} and its node's {@link Panel}.
 *
 * <p>Source of the codes: mstflint's {@code register_access_table.adb}.
 */
record PortRegisters(Panel panel, Port port, long now) {
    /** Firmware calls a link's signal bad from this raw error rate on. */
    private static final double BAD_SIGNAL = 1e-5;

    private static final int INFINIBAND = 1;
    private static final int DISABLED = 0;
    private static final int MANAGER_POLLING = 2;
    private static final int MANAGER_ACTIVE = 3;
    private static final int LINK_UP = 7;
    private static final int LINK_POLLING = 8;

    Statistics statistics(Statistics request) {
        Signal.Counts counts = port.signal.counts(now);
        AttributeBuilder<Statistics> group = request.toBuilder();
        double raw = 0;
        for (int lane = 0; lane < Signal.LANES; lane++) {
            group.set(Statistics.LANE_ERRORS.get(lane), wrapped(counts.laneErrors[lane]));
            raw += Math.floor(counts.laneErrors[lane]);
        }
        setRate(group, Statistics.RAW_COEFFICIENT, Statistics.RAW_MAGNITUDE, raw, counts.bits);
        setRate(
                group,
                Statistics.EFFECTIVE_COEFFICIENT,
                Statistics.EFFECTIVE_MAGNITUDE,
                counts.effectiveErrors,
                counts.bits);
        setRate(group, Statistics.SYMBOL_COEFFICIENT, Statistics.SYMBOL_MAGNITUDE, counts.symbolErrors, counts.bits);
        return group.set(Statistics.MILLISECONDS, port.signal.nanosSinceClear(now) / 1_000_000)
                .set(Statistics.RECEIVED_BITS, wrapped(counts.bits))
                .set(Statistics.CORRECTED_BITS, wrapped(raw))
                .set(Statistics.EFFECTIVE_ERRORS, wrapped(counts.effectiveErrors))
                .set(Statistics.SYMBOL_ERRORS, wrapped(counts.symbolErrors))
                .build();
    }

    /** Firmware gives one digit, and 15E-255 if there were no errors. */
    private static void setRate(
            AttributeBuilder<Statistics> group,
            Field<Statistics> coefficient,
            Field<Statistics> magnitude,
            double errors,
            double bits) {
        if (errors < 1 || errors >= bits) {
            group.set(coefficient, coefficient.max()).set(magnitude, magnitude.max());
            return;
        }
        double rate = Math.floor(errors) / bits;
        int exponent = (int) -Math.floor(Math.log10(rate / 0.95));
        group.set(coefficient, Math.round(rate * Math.pow(10, exponent))).set(magnitude, exponent);
    }

    /** A count as a register of 64 bits holds it. */
    private static long wrapped(double count) {
        double rest = count < 0x1p64 ? count : count % 0x1p64;
        return (long) (rest < 0x1p63 ? rest : rest - 0x1p64);
    }

    Ppcnt.Blocks blocks(Ppcnt.Blocks request) {
        return request.toBuilder()
                .set(Ppcnt.Blocks.UNCORRECTABLE, wrapped(port.signal.counts(now).uncorrectable))
                .set(
                        Ppcnt.Blocks.LINK_DOWN_EVENTS,
                        port.counters.lifetime(Counter.LINK_DOWNED, now) & Ppcnt.Blocks.LINK_DOWN_EVENTS.max())
                .build();
    }

    Ppcnt.Histogram histogram(Ppcnt.Histogram request) {
        AttributeBuilder<Ppcnt.Histogram> group = request.toBuilder();
        double[] codewords = port.signal.counts(now).codewords;
        for (int bin = 0; bin < codewords.length; bin++) {
            group.set(Ppcnt.Histogram.BINS.get(bin), wrapped(codewords[bin]));
        }
        return group.build();
    }

    Pphcr bins(Pphcr request) {
        FecMode fec = port.signal.fec();
        int bins = fec == FecMode.NONE ? 0 : fec.correctableSymbols() + 1;
        AttributeBuilder<Pphcr> ranges = request.toBuilder()
                .set(Pphcr.HISTOGRAM_TYPE, fec == FecMode.NONE ? 0 : fec == FecMode.RS_528 ? 3 : 1)
                .set(Pphcr.BIN_COUNT, bins);
        for (int bin = 0; bin < bins; bin++) {
            ranges.set(Pphcr.FEWEST.get(bin), bin).set(Pphcr.MOST.get(bin), bin);
        }
        return ranges.build();
    }

    Pddr.Operation operation(Pddr.Operation request) {

        AttributeBuilder<Pddr.Operation> page = request.toBuilder().set(Pddr.Operation.PROTOCOL, INFINIBAND);
        if (port.link() == null) {
            boolean polls = port.physicalState() == PhysicalState.POLLING;
            return page.set(Pddr.Operation.MANAGER_STATE, polls ? MANAGER_POLLING : DISABLED)
                    .set(Pddr.Operation.PHYSICAL_STATE, polls ? LINK_POLLING : DISABLED)
                    .build();
        }
        return page.set(Pddr.Operation.MANAGER_STATE, MANAGER_ACTIVE)
                .set(Pddr.Operation.PHYSICAL_STATE, LINK_UP)
                .set(Pddr.Operation.WIDTH, port.mode().width().lanes())
                .set(Pddr.Operation.SPEED, speedBit())
                .set(Pddr.Operation.FEC_MODE, port.signal.fec().code())
                .build();
    }

    /** Registers have a bit for each speed, slowest first. */
    int speedBit() {
        return 1 << LinkSpeed.KNOWN.indexOf(port.mode().speed());
    }

    Pddr.Troubleshooting troubleshooting(Pddr.Troubleshooting request) {
        Diagnosis diagnosis = diagnosis();
        return request.toBuilder()
                .set(Pddr.Troubleshooting.OPCODE, diagnosis.opcode())
                .set(Pddr.Troubleshooting.ADVICE, diagnosis.advice())
                .build();
    }

    private Diagnosis diagnosis() {
        if (port.link() != null) {
            double rate = IntStream.range(0, port.mode().width().lanes())
                    .mapToDouble(port.signal::rawRate)
                    .average()
                    .orElse(0);
            return rate > BAD_SIGNAL
                    ? new Diagnosis(15, "Bad signal integrity")
                    : new Diagnosis(0, "No issue was observed");
        }
        if (port.physicalState() == PhysicalState.DISABLED) {
            return new Diagnosis(1, "Port is closed by command");
        }
        return Optics.isPlugged(panel, port)
                ? new Diagnosis(57, "Signal not detected")
                : new Diagnosis(1024, "Cable is unplugged");
    }

    Pddr.ModuleInfo module(Pddr.ModuleInfo request) {
        return new Optics(panel, request).describe(port);
    }

    Pddr.LinkDownInfo linkDown(Pddr.LinkDownInfo request) {
        LinkDown down = port.signal.lastDown();
        return down == null
                ? request
                : request.toBuilder()
                        .set(
                                Pddr.LinkDownInfo.BLAME,
                                switch (down.causedBy()) {
                                    case UNKNOWN -> 0;
                                    case LOCAL -> 1;
                                    case REMOTE -> 2;
                                })
                        .set(Pddr.LinkDownInfo.LOCAL_REASON, down.localReason())
                        .set(Pddr.LinkDownInfo.REMOTE_REASON, down.remoteReason())
                        .build();
    }

    Plib number(Plib request) {
        return request.toBuilder().set(Plib.IB_PORT, port.number).build();
    }

    Pllp label(Pllp request) {
        int inCage = panel.chip().portsInCage;
        int splits = panel.portsInModule() / inCage;
        return request.toBuilder()
                .set(Pllp.CAGE, panel.module(port.number) + 1)
                .set(Pllp.PORTS_IN_CAGE, Integer.numberOfTrailingZeros(inCage))
                .set(Pllp.PORT_IN_CAGE, inCage == 1 ? 0 : (port.number - 1) / splits % inCage + 1)
                .set(Pllp.SPLITS, panel.isSplit())
                .set(Pllp.SPLIT, (port.number - 1) % splits)
                .build();
    }

    Pmlp lanes(Pmlp request) {
        AttributeBuilder<Pmlp> map = request.toBuilder().set(Pmlp.WIDTH, panel.lanes());
        for (int lane = 0; lane < panel.lanes(); lane++) {
            map.set(Pmlp.MODULES.get(lane), panel.module(port.number))
                    .set(Pmlp.TX_LANES.get(lane), panel.firstLane(port.number) + lane);
        }
        return map.build();
    }
}
