package io.ibmad.junit;

import io.ibmad.testkit.PlantedFault;
import org.assertj.core.api.AbstractObjectAssert;

/** Assertions that a fault {@linkplain PlantedFault#strikes struck}. One that is aimed amiss lets any test pass. */
public final class PlantedFaultAssert extends AbstractObjectAssert<PlantedFaultAssert, PlantedFault> {
    PlantedFaultAssert(PlantedFault fault) {
        super(fault, PlantedFaultAssert.class);
    }

    /** It struck at least once. */
    public PlantedFaultAssert hasStruck() {
        isNotNull();
        if (actual.strikes() == 0) {
            throw failure("Expected this fault to strike, but it never did: %s", actual.fault());
        }
        return this;
    }

    /** It struck exactly this often. */
    public PlantedFaultAssert hasStruck(long times) {
        isNotNull();
        if (actual.strikes() != times) {
            throw failure("Expected %d strikes of: %s", times, actual);
        }
        return this;
    }
}
