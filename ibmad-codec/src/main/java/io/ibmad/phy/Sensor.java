package io.ibmad.phy;

import java.util.OptionalDouble;

/**
 * A measurement, with the device's own limits for it where it gives them. The accessor that returned it names the unit.
 */
public record Sensor(double value, OptionalDouble low, OptionalDouble high) {
    /** Whether the value is below the low limit. */
    public boolean isLow() {
        return low.isPresent() && value < low.getAsDouble();
    }

    /** Whether the value is above the high limit. */
    public boolean isHigh() {
        return high.isPresent() && value > high.getAsDouble();
    }

    /** Whether the value is beyond either limit. */
    public boolean isOutsideLimits() {
        return isLow() || isHigh();
    }
}
