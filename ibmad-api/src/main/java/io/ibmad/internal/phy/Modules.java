package io.ibmad.internal.phy;

import io.ibmad.attribute.Field;
import io.ibmad.internal.register.Pcam;
import io.ibmad.internal.register.Pddr.ModuleInfo;
import io.ibmad.internal.register.Pmlp;
import io.ibmad.link.LinkWidth;
import io.ibmad.phy.CableModule;
import io.ibmad.phy.Sensor;
import io.ibmad.topology.Port;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Supplier;

/** Turns the module page of PDDR into values with units. */
final class Modules {
    private static final int UNPLUGGED = 4;
    private static final double DARK_DBM = -40;

    /** The forms that follow the CMIS standard: SFP-DD, QSFP-DD, QSFP with CMIS, OSFP and DSFP. */
    private static final Set<Long> CMIS_FORMS = Set.of(5L, 6L, 7L, 8L, 10L);

    /** What a module may measure, each with its bit in the mask of monitors. */
    private enum Monitor {
        TEMPERATURE(0, ModuleInfo.TEMPERATURE_LOW, ModuleInfo.TEMPERATURE_HIGH),
        VOLTAGE(1, ModuleInfo.VOLTAGE_LOW, ModuleInfo.VOLTAGE_HIGH),
        TX_POWER(2, ModuleInfo.TX_POWER_LOW, ModuleInfo.TX_POWER_HIGH),
        RX_POWER(3, ModuleInfo.RX_POWER_LOW, ModuleInfo.RX_POWER_HIGH),
        BIAS(4, ModuleInfo.BIAS_LOW, ModuleInfo.BIAS_HIGH);

        final int bit;

        @SuppressWarnings("ImmutableEnumChecker") // A field is an immutable record.
        final Field<ModuleInfo> low;

        @SuppressWarnings("ImmutableEnumChecker")
        final Field<ModuleInfo> high;

        Monitor(int bit, Field<ModuleInfo> low, Field<ModuleInfo> high) {
            this.bit = bit;
            this.low = low;
            this.high = high;
        }
    }

    private final ModuleInfo page;
    private final boolean inMicrowatts;

    private Modules(ModuleInfo page, boolean inMicrowatts) {
        this.page = page;
        this.inMicrowatts = inMicrowatts;
    }

    static Supplier<Optional<CableModule>> ask(Questions questions, Port port, Device device, int localPort) {
        boolean offered = device.offers(Pcam.Feature.DIAGNOSTICS);
        boolean inMicrowatts = device.offers(Pcam.Feature.MICROWATTS);
        Supplier<Optional<ModuleInfo>> page =
                questions.askIf(offered, ModuleInfo.ACCESS, localPort, inMicrowatts ? 1 : 0);
        Supplier<Optional<Pmlp>> wiring = questions.askIf(offered, Pmlp.ACCESS, localPort);
        return () -> page.get()
                .filter(info -> info.get(ModuleInfo.KIND) != UNPLUGGED)
                .map(info -> new Modules(info, inMicrowatts)
                        .module(wiring.get().map(map -> lanesOf(port, map)).orElse(List.of())));
    }

    /** Lanes beyond a link's width may be dark by design, as on a split cable, so they are left out. */
    private static List<Integer> lanesOf(Port port, Pmlp wiring) {
        long wired = wiring.get(Pmlp.WIDTH);
        return (wiring.get(Pmlp.HAS_RX_LANES) == 1 ? Pmlp.RX_LANES : Pmlp.TX_LANES)
                .stream()
                        .limit(port.width()
                                .filter(LinkWidth::isKnown)
                                .map(width -> Math.min(wired, width.lanes()))
                                .orElse(wired))
                        .map(field -> (int) wiring.get(field))
                        .filter(lane -> lane < ModuleInfo.RX_POWER.size())
                        .toList();
    }

    private CableModule module(List<Integer> lanes) {
        return new CableModule(
                kind(),
                page.vendor(),
                page.partNumber(),
                page.serialNumber(),
                lengthMetres(),
                sensor(Monitor.TEMPERATURE, ModuleInfo.TEMPERATURE),
                sensor(Monitor.VOLTAGE, ModuleInfo.VOLTAGE),
                lanes.stream()
                        .map(lane -> new CableModule.Lane(
                                lane,
                                sensor(Monitor.RX_POWER, ModuleInfo.RX_POWER.get(lane)),
                                sensor(Monitor.TX_POWER, ModuleInfo.TX_POWER.get(lane)),
                                sensor(Monitor.BIAS, ModuleInfo.BIAS.get(lane))))
                        .toList());
    }

    private CableModule.Kind kind() {
        return switch ((int) page.get(ModuleInfo.KIND)) {
            case 1 -> CableModule.Kind.ACTIVE_CABLE;
            case 2 -> CableModule.Kind.TRANSCEIVER;
            case 3 -> CableModule.Kind.PASSIVE_COPPER;
            default -> CableModule.Kind.OTHER;
        };
    }

    private boolean isCmis() {
        return CMIS_FORMS.contains(page.get(ModuleInfo.FORM));
    }

    /** CMIS keeps a power of ten in the top two bits. */
    private double lengthMetres() {
        long length = page.get(ModuleInfo.LENGTH);
        return isCmis() ? (length & 0x3f) * Math.pow(10, (double) (length >> 6)) / 10 : (double) length;
    }

    /** Where firmware leaves the whole mask of monitors empty, a monitor is taken to exist if it has limits. */
    private Optional<Sensor> sensor(Monitor monitor, Field<ModuleInfo> value) {
        double low = inUnits(monitor, monitor.low);
        double high = inUnits(monitor, monitor.high);
        boolean hasLimits = low < high;
        long monitors = page.get(ModuleInfo.MONITORS);
        if (kind() == CableModule.Kind.PASSIVE_COPPER
                || !(monitors == 0 ? hasLimits : (monitors >> monitor.bit & 1) != 0)) {
            return Optional.empty();
        }
        return Optional.of(new Sensor(
                inUnits(monitor, value),
                hasLimits ? OptionalDouble.of(low) : OptionalDouble.empty(),
                hasLimits ? OptionalDouble.of(high) : OptionalDouble.empty()));
    }

    private double inUnits(Monitor monitor, Field<ModuleInfo> field) {
        long raw = page.get(field);
        return switch (monitor) {
            case TEMPERATURE -> (short) raw / 256.0;
            case VOLTAGE -> raw / 10_000.0;
            case TX_POWER, RX_POWER -> inMicrowatts ? Math.max(DARK_DBM, 10 * Math.log10(raw / 1000.0)) : (short) raw;
            case BIAS -> (raw << (isCmis() ? page.get(ModuleInfo.BIAS_SCALE) : 0)) / 500.0;
        };
    }
}
