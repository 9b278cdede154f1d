package io.ibmad.internal.snapshot;

import io.ibmad.address.Lid;
import io.ibmad.failure.IbmadException;
import io.ibmad.failure.NotFoundException;
import io.ibmad.failure.Outcome;
import io.ibmad.internal.codec.mad.Headers;
import io.ibmad.internal.engine.Observer;
import io.ibmad.internal.engine.Target;
import io.ibmad.mad.ManagementClass;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import io.ibmad.transport.Timekeeper;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/** Keeps the raw answers to the requests that the survey and the other readers send for a snapshot. */
public final class Recorder implements Observer {
    private final Timekeeper clock;
    private final long start;
    private final Runnable onWaiting;
    private final Answers answers = new Answers();
    private final List<Exchange> unfiled = new ArrayList<>();
    private final AtomicInteger count = new AtomicInteger();

    /** A request that has ended. If {@code agentFailed}, its failure stands for all that the agent was not asked. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Exchange(Lid lid, byte[] request, Answer answer, boolean agentFailed) {}

    /** Starts the snapshot's time. {@code onWaiting} runs on the calling thread while a call waits. */
    public Recorder(Timekeeper clock, Runnable onWaiting) {
        this.clock = clock;
        this.start = clock.nanos();
        this.onWaiting = onWaiting;
    }

    /** Makes a call, and notes how each of its requests ends. They are no part of the answers until they are filed. */
    public <T> T record(Supplier<T> call) {
        return ScopedValue.where(Observer.CURRENT, this).call(call::get);
    }

    /**
     * Files what has been noted, by the identity of each agent.
     *
     * @param failures the ports that the call could not read in this class. Where a port's address was shown to lead
     *     elsewhere, what was read there is dropped.
     */
    public void file(
            Topology topology, int sample, ManagementClass managementClass, Map<Port, IbmadException> failures) {
        Set<Address> displaced = new HashSet<>();
        failures.forEach((port, cause) -> {
            Address address = Destination.at(port).address();
            if (Outcome.Kind.of(cause) == Outcome.Kind.NOT_ASKED) {
                answers.put(address, Question.theRest(sample, managementClass.code()), Answer.of(micros(), cause));
            }
            if (cause instanceof NotFoundException) {
                displaced.add(address);
            }
        });
        for (Exchange exchange : unfiled) {
            Destination.of(topology, exchange.request, exchange.lid)
                    .filter(destination -> !displaced.contains(destination.address()))
                    .ifPresent(destination -> {
                        Question question = destination.questionOf(sample, exchange.request);
                        if (!repeatsASample(destination.address(), question)) {
                            answers.put(destination.address(), question, exchange.answer);
                        }
                        if (exchange.agentFailed) {
                            answers.put(
                                    destination.address(),
                                    Question.theRest(sample, question.managementClass()),
                                    exchange.answer);
                        }
                    });
        }
        unfiled.clear();
    }

    /** A sampled count must not also be filed for all samples, or it would seem to stand still after the last one. */
    private boolean repeatsASample(Address address, Question question) {
        return question.sample() == Question.ONCE
                && !question.isSmp()
                && answers.at(address).containsKey(question.inSample(1));
    }

    /** Files a failure that keeps the subnet administrator from being asked anything more. */
    public void fileAdministratorFailure(IbmadException cause) {
        answers.put(
                Address.ADMINISTRATOR,
                Question.theRest(Question.ONCE, ManagementClass.ADMINISTRATION.code()),
                Answer.of(micros(), cause));
    }

    /** All that has been filed. */
    public Answers answers() {
        return answers;
    }

    /** The requests that have ended so far. */
    public int count() {
        return count.get();
    }

    /** The time since the snapshot began. */
    public long micros() {
        return TimeUnit.NANOSECONDS.toMicros(clock.nanos() - start);
    }

    @Override
    public void onReply(Target target, byte[] request, byte[] reply, int length) {
        note(
                target,
                request,
                new Answer.Reply(micros(), Headers.statusCode(reply), length, Bodies.of(reply, length)),
                false);
    }

    @Override
    public void onFailure(Target target, byte[] request, IbmadException failure, boolean optional) {
        // A snapshot that is taken of another saved fabric lacks what that one lacks.
        if (Outcome.Kind.of(failure) != Outcome.Kind.NOT_APPLICABLE) {
            Answer answer = Answer.of(micros(), failure);
            // The survey tries an SMP by LID only once, so its loss says too little.
            boolean agentFailed = !optional
                    && !(answer instanceof Answer.Reply)
                    && !target.managementClass().equals(ManagementClass.SUBNET);
            note(target, request, answer, agentFailed);
        }
    }

    @Override
    public void onWaiting() {
        onWaiting.run();
    }

    private void note(Target target, byte[] request, Answer answer, boolean agentFailed) {
        unfiled.add(new Exchange(target.address().lid(), request, answer, agentFailed));
        count.incrementAndGet();
    }
}
