package io.ibmad.internal.sim.register;

import io.ibmad.attribute.AttributeBuilder;
import io.ibmad.attribute.Field;
import io.ibmad.internal.register.Pddr.ModuleInfo;
import io.ibmad.internal.sim.model.Chassis;
import io.ibmad.internal.sim.model.Panel;
import io.ibmad.internal.sim.model.Port;
import io.ibmad.link.LinkSpeed;

/** The transceiver in a port. Every simulated cable is a fibre between two of them. */
final class Optics {
    private static final int TRANSCEIVER = 2;
    private static final int UNPLUGGED = 4;
    private static final int QSFP_WITH_CMIS = 7;
    private static final int OSFP = 8;
    private static final int ALL_MONITORS = 0x1f;

    /** CMIS's code for a length: the upper two bits choose a unit, here one metre, and the rest count it. */
    private static final int THIRTY_METRES = 0x40 | 30;

    private static final double SOUND_CELSIUS = 48;
    private static final double SOUND_DBM = 1;
    private static final double FIBRE_LOSS_DB = 1.5;
    private static final double DARK_DBM = -40;
    private static final double SOUND_MILLIAMPS = 7.5;

    private final Panel panel;
    private final AttributeBuilder<ModuleInfo> page;
    private final boolean inMicrowatts;

    Optics(Panel panel, ModuleInfo request) {
        this.panel = panel;
        page = request.toBuilder();
        inMicrowatts = request.get(ModuleInfo.IN_MICROWATTS) == 1;
    }

    static boolean isPlugged(Panel panel, Port port) {
        return panel.sharing(port).stream().anyMatch(other -> other.peer() != null);
    }

    ModuleInfo describe(Port port) {
        if (!isPlugged(panel, port)) {
            return page.set(ModuleInfo.KIND, UNPLUGGED).build();
        }
        int module = panel.module(port.number);
        double celsius = port.node
                .chassis
                .all(Chassis.HotModule.class)
                .filter(hot -> panel.module(hot.port()) == module)
                .mapToDouble(Chassis.HotModule::celsius)
                .max()
                .orElse(SOUND_CELSIUS + module % 7);
        page.set(ModuleInfo.KIND, TRANSCEIVER)
                .set(ModuleInfo.FORM, port.node.reaches(LinkSpeed.NDR) ? OSFP : QSFP_WITH_CMIS)
                .set(ModuleInfo.LENGTH, THIRTY_METRES)
                .set(ModuleInfo.VENDOR, padded("Simulated"))
                .set(ModuleInfo.PART_NUMBER, padded("SIM-" + port.node.profile().speed() + "-SR"))
                .set(ModuleInfo.SERIAL_NUMBER, padded("S%08XM%02d".formatted((int) port.node.guid(), module + 1)))
                .set(ModuleInfo.MONITORS, ALL_MONITORS)
                .set(ModuleInfo.VOLTAGE, 32_900)
                .set(ModuleInfo.VOLTAGE_LOW, 31_000)
                .set(ModuleInfo.VOLTAGE_HIGH, 35_000);
        setCelsius(ModuleInfo.TEMPERATURE, celsius);
        setCelsius(ModuleInfo.TEMPERATURE_LOW, -10);
        setCelsius(ModuleInfo.TEMPERATURE_HIGH, 80);
        setDbm(ModuleInfo.RX_POWER_LOW, -8);
        setDbm(ModuleInfo.RX_POWER_HIGH, 5);
        setDbm(ModuleInfo.TX_POWER_LOW, -6);
        setDbm(ModuleInfo.TX_POWER_HIGH, 4);
        setMilliamps(ModuleInfo.BIAS_LOW, 5);
        setMilliamps(ModuleInfo.BIAS_HIGH, 11);
        panel.sharing(port).forEach(this::describeLanes);
        return page.build();
    }

    private void describeLanes(Port port) {
        Port sender = port.link();
        for (int lane = 0; lane < panel.lanes(); lane++) {
            int inModule = panel.firstLane(port.number) + lane;
            double weakness = port.node.chassis.laserLossDb(port.number, lane);
            setDbm(ModuleInfo.TX_POWER.get(inModule), SOUND_DBM - weakness);
            setMilliamps(ModuleInfo.BIAS.get(inModule), SOUND_MILLIAMPS + weakness / 2);
            setDbm(
                    ModuleInfo.RX_POWER.get(inModule),
                    sender == null
                            ? DARK_DBM
                            : SOUND_DBM
                                    - sender.node.chassis.laserLossDb(sender.number, lane)
                                    - FIBRE_LOSS_DB
                                    - port.signal.lossDb(lane)
                                    - inModule / 10.0);
        }
    }

    private void setCelsius(Field<ModuleInfo> field, double celsius) {
        page.set(field, Math.round(celsius * 256) & field.max());
    }

    private void setDbm(Field<ModuleInfo> field, double dbm) {
        page.set(field, Math.round(inMicrowatts ? 1000 * Math.pow(10, dbm / 10) : dbm) & field.max());
    }

    private void setMilliamps(Field<ModuleInfo> field, double milliamps) {
        page.set(field, Math.round(milliamps * 500));
    }

    private static String padded(String text) {
        return text + " ".repeat(Math.max(0, 16 - text.length()));
    }
}
