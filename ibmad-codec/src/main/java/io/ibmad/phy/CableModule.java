package io.ibmad.phy;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What is plugged into a port: a transceiver, or one end of a cable. Two ports can share one. The module chooses its
 * texts. A sensor is empty if the module does not have it, and passive copper has none.
 *
 * @param lengthMetres of the cable, or 0 if the module does not know, as a transceiver may not
 * @param lanes those that the port's link uses, in the link's order
 */
public record CableModule(
        Kind kind,
        String vendor,
        String partNumber,
        String serialNumber,
        double lengthMetres,
        Optional<Sensor> temperatureCelsius,
        Optional<Sensor> supplyVolts,
        List<Lane> lanes) {
    /** The kinds of module. */
    public enum Kind {
        /** Copper without electronics. */
        PASSIVE_COPPER,
        /** Fibre or copper with its electronics fixed to both ends. */
        ACTIVE_CABLE,
        /** An optical module into which a fibre is plugged. */
        TRANSCEIVER,
        /** Any other, or one that firmware cannot identify. */
        OTHER
    }

    /**
     * The light of one lane. No light at all is -40 dBm.
     *
     * @param number among the module's lanes, from 0
     * @param biasMilliamps the current through the laser, which rises as it ages
     */
    public record Lane(
            int number, Optional<Sensor> rxPowerDbm, Optional<Sensor> txPowerDbm, Optional<Sensor> biasMilliamps) {}

    /** Copies the list. */
    public CableModule {
        lanes = List.copyOf(lanes);
    }

    /** Whether any of its sensors is beyond the module's own limits. No light arrives while a link is down. */
    public boolean isOutsideLimits() {
        return Stream.concat(
                        Stream.of(temperatureCelsius, supplyVolts),
                        lanes.stream().flatMap(lane -> Stream.of(lane.rxPowerDbm, lane.txPowerDbm, lane.biasMilliamps)))
                .flatMap(Optional::stream)
                .anyMatch(Sensor::isOutsideLimits);
    }
}
