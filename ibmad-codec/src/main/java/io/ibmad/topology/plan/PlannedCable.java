package io.ibmad.topology.plan;

/** One row of a {@link Plan}. It does not matter which end is the start. */
public record PlannedCable(PlannedPort start, PlannedPort end) {
    /** Takes the four cells of a row. */
    public PlannedCable(String startDevice, String startPort, String endDevice, String endPort) {
        this(new PlannedPort(startDevice, startPort), new PlannedPort(endDevice, endPort));
    }

    /** Prints both ends. */
    @Override
    public String toString() {
        return start + " - " + end;
    }
}
