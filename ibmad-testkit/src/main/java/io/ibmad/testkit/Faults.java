package io.ibmad.testkit;

import io.ibmad.internal.sim.Simulation;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.stream.Stream;

/** The faults that are set in one fabric. Its callers hold the scheduler's lock. */
final class Faults {
    private static final int ENDED_KEPT = 20;

    final Simulation simulation;
    private final List<PlantedFault> handles = new ArrayList<>();

    /** The faults that ended last. A test's resources are closed before its failure is reported, so these matter too. */
    private final Queue<Planting> ended = new ArrayDeque<>();

    /** The damage that a fault is doing. Equal faults that are set at the same time share it. */
    static final class Planting {
        final Fault fault;
        private Runnable repair = () -> {};
        private final long setAt;
        private long endedAt = -1;
        private long strikes;

        private Planting(Fault fault, long setAt) {
            this.fault = fault;
            this.setAt = setAt;
        }

        void strike() {
            strikes++;
        }

        long strikes() {
            return strikes;
        }

        String describeStrikes() {
            return strikes + (strikes == 1 ? " strike" : " strikes");
        }

        boolean isSpent() {
            return strikes >= fault.mostStrikes();
        }

        @Override
        public String toString() {
            return fault + ": set at " + Report.seconds(Duration.ofNanos(setAt))
                    + (endedAt < 0 ? "" : ", ended at " + Report.seconds(Duration.ofNanos(endedAt)))
                    + ", " + describeStrikes();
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
            handle.planting.endedAt = simulation.time.now();
            if (ended.size() == ENDED_KEPT) {
                ended.remove();
            }
            ended.add(handle.planting);
        }
    }

    List<PlantedFault> handles() {
        return List.copyOf(handles);
    }

    /** The faults that ended last, and then those that are set. */
    List<Planting> history() {
        return Stream.concat(
                        ended.stream(),
                        handles.stream().map(handle -> handle.planting).distinct())
                .toList();
    }

    private Planting plant(Fault fault) {
        Planting planting = new Planting(fault, simulation.time.now());
        planting.repair = fault.plant(simulation, planting);
        return planting;
    }
}
