package io.ibmad.testkit;

import io.ibmad.internal.sim.Simulation;
import java.util.ArrayList;
import java.util.List;

/** The faults that are set in one fabric. Its callers hold the scheduler's lock. */
final class Faults {
    final Simulation simulation;
    private final List<PlantedFault> handles = new ArrayList<>();

    /** The damage that a fault is doing. Equal faults that are set at the same time share it. */
    static final class Planting {
        final Fault fault;
        private Runnable repair = () -> {};
        private long strikes;

        private Planting(Fault fault) {
            this.fault = fault;
        }

        void strike() {
            strikes++;
        }

        long strikes() {
            return strikes;
        }

        boolean isSpent() {
            return strikes >= fault.mostStrikes();
        }
    }

    Faults(Simulation simulation) {
        this.simulation = simulation;
    }

    PlantedFault set(Fault fault) {
        Planting planting = handles.stream()
                .map(handle -> handle.planting)
                .filter(other -> other.fault.equals(fault) && !other.isSpent())
                .findFirst()
                .orElseGet(() -> plant(fault));
        handles.add(new PlantedFault(this, planting));
        return handles.getLast();
    }

    void clear(Fault fault) {
        handles().stream().filter(handle -> handle.fault().equals(fault)).forEach(this::release);
    }

    void release(PlantedFault handle) {
        if (handles.remove(handle) && handles.stream().noneMatch(other -> other.planting.equals(handle.planting))) {
            handle.planting.repair.run();
        }
    }

    List<PlantedFault> handles() {
        return List.copyOf(handles);
    }

    private Planting plant(Fault fault) {
        Planting planting = new Planting(fault);
        planting.repair = fault.plant(simulation, planting);
        return planting;
    }
}
