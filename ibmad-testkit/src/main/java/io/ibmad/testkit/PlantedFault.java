package io.ibmad.testkit;

/**
 * A fault that was {@linkplain SimulatedFabric#set set}. It tells whether the fault struck, and ends it.
 *
 * {@snippet :
 * try (PlantedFault loss = sim.set(MadFault.lost().times(2))) {
 *     fabric.perfCounters(7, 1);
 *     assertThat(loss.strikes()).isEqualTo(2);
 * }
 * }
 */
public final class PlantedFault implements AutoCloseable {
    private final Faults faults;
    final Faults.Planting planting;

    PlantedFault(Faults faults, Faults.Planting planting) {
        this.faults = faults;
        this.planting = planting;
    }

    /** What was set. */
    public Fault fault() {
        return planting.fault;
    }

    /**
     * How often the fault has struck. A {@link MadFault} counts the requests that it acted on, and so do the faults that
     * make a node silent, slow or protected. A flapping cable counts its falls, and a periodic reset its resets. Every
     * other fault changes the fabric when it is set, and that is its one strike.
     */
    public long strikes() {
        return faults.simulation.scheduler.call(planting::strikes);
    }

    /** Ends the fault, unless it was set twice and the other handle is still open. Closing again does nothing. */
    @Override
    public void close() {
        faults.simulation.scheduler.run(() -> faults.release(this));
    }

    /** Prints the fault and its strikes. */
    @Override
    public String toString() {
        return fault() + " (" + faults.simulation.scheduler.call(planting::describeStrikes) + ")";
    }
}
