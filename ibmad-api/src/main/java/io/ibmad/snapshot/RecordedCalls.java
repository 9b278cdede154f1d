package io.ibmad.snapshot;

import io.ibmad.Fabric;
import io.ibmad.failure.CallInterruptedException;
import io.ibmad.failure.FabricClosedException;
import io.ibmad.failure.IbmadException;
import io.ibmad.failure.Outcome;
import io.ibmad.internal.snapshot.Question;
import io.ibmad.internal.snapshot.Recorder;
import io.ibmad.internal.survey.Outcomes;
import io.ibmad.internal.wording.Words;
import io.ibmad.mad.ManagementClass;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;

/** Makes the calls of a snapshot, has the {@link Recorder} file their answers, and notes what they missed. */
final class RecordedCalls {

    private final ObjIntConsumer<String> observer;
    private final Recorder recorder;
    private final Topology topology;
    private final List<String> missed = new ArrayList<>();
    private final Map<String, Map<Port, IbmadException>> missedPorts = new LinkedHashMap<>();
    private String part = "topology";
    private int sample = Question.ONCE;

    /** Starts with a discovery. The observer is told the part that is being read, and how many requests have ended. */
    RecordedCalls(Fabric fabric, ObjIntConsumer<String> observer) {
        this.observer = observer;
        recorder = new Recorder(fabric.clock(), this::showProgress);
        topology = recorder.record(() -> fabric.discover(_ -> showProgress()));
        recorder.file(topology, sample, ManagementClass.SUBNET_DIRECTED, Map.of());
        if (!topology.gaps().isEmpty()) {
            missed.add("The topology has " + Words.count(topology.gaps().size(), "gap") + ". "
                    + topology.gaps().getFirst());
        }
    }

    Topology topology() {
        return topology;
    }

    Recorder recorder() {
        return recorder;
    }

    /** Names what the following calls read, for progress and for what is missed. */
    void startPart(String name) {
        part = name;
    }

    /** Files the following answers under this sample, or under {@link Question#ONCE}. */
    void startSample(int number) {
        sample = number;
    }

    /** Makes a call that has an outcome for each port. */
    <R extends Map<Port, ? extends Outcome<?>>> R read(ManagementClass managementClass, Supplier<R> call) {
        return read(managementClass, call, readings -> readings);
    }

    /** Makes a call whose result tells the outcome of each port that it could not read. */
    <R> R read(
            ManagementClass managementClass, Supplier<R> call, Function<R, Map<Port, ? extends Outcome<?>>> outcomes) {
        R result = recorder.record(call);
        recorder.file(topology, sample, managementClass, Outcomes.unread(outcomes.apply(result)));
        return result;
    }

    /** Makes a call that throws its failure, and returns that unless the source merely lacks what was asked for. */
    Optional<IbmadException> attempt(Supplier<?> call) {
        try {
            recorder.record(call);
            return Optional.empty();
        } catch (CallInterruptedException | FabricClosedException e) {
            throw e;
        } catch (IbmadException e) {
            return Outcome.Kind.of(e) == Outcome.Kind.NOT_APPLICABLE ? Optional.empty() : Optional.of(e);
        } finally {
            recorder.file(topology, sample, ManagementClass.ADMINISTRATION, Map.of());
        }
    }

    /** Notes the ports that failed or were not asked in the current part. */
    void noteMissed(Map<Port, ? extends Outcome<?>> readings) {
        missedPorts.computeIfAbsent(part, _ -> new LinkedHashMap<>()).putAll(Outcomes.unread(readings));
    }

    void noteMissed(String sentence) {
        missed.add(sentence);
    }

    /** A sentence for each part that was not read whole. */
    List<String> missed() {
        List<String> all = new ArrayList<>(missed);
        missedPorts.forEach((what, ports) -> ports.values().stream()
                .findFirst()
                .ifPresent(first -> all.add("The " + what + " of " + Words.count(ports.size(), "port")
                        + " could not be read. " + first.getMessage())));
        return List.copyOf(all);
    }

    private void showProgress() {
        observer.accept(part, recorder.count());
    }
}
