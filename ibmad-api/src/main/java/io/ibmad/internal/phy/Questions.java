package io.ibmad.internal.phy;

import io.ibmad.attribute.Attribute;
import io.ibmad.failure.IbmadException;
import io.ibmad.failure.MadStatus;
import io.ibmad.failure.MadStatusException;
import io.ibmad.failure.Outcome;
import io.ibmad.internal.engine.Query;
import io.ibmad.internal.engine.Target;
import io.ibmad.internal.register.Access;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** The registers that one call asks of a port or node. After they were sent, it gives their answers. */
final class Questions {
    private final Target agent;
    private final List<Query<?>> queries = new ArrayList<>(1);

    /** The registers that a device may also refuse as having a bad parameter. */
    private final List<Query<?>> doubtful = new ArrayList<>();

    Questions(Target agent) {
        this.agent = agent;
    }

    /** Adds a register. Its answer is empty if the device says that it has no such register. */
    <R extends Attribute<R>> Supplier<Optional<R>> ask(Access<R> register, int... index) {
        return answerTo(add(register, index));
    }

    /** Adds a register that the device has not promised, so that refusing its page or index means that it lacks it. */
    <R extends Attribute<R>> Supplier<Optional<R>> tryAsking(Access<R> register, int... index) {
        Query<R> query = add(register, index);
        doubtful.add(query);
        return answerTo(query);
    }

    /** Adds a register only if the device offers it. */
    <R extends Attribute<R>> Supplier<Optional<R>> askIf(boolean offered, Access<R> register, int... index) {
        return offered ? ask(register, index) : Optional::empty;
    }

    private <R extends Attribute<R>> Query<R> add(Access<R> register, int... index) {
        Query<R> query = new RegisterQuery<>(agent, register, index);
        queries.add(query);
        return query;
    }

    private static <R> Supplier<Optional<R>> answerTo(Query<R> query) {
        return () -> query.outcome().toOptional();
    }

    List<Query<?>> queries() {
        return queries;
    }

    /** Why an answer that the device should have given is missing, if one is. */
    Optional<IbmadException> failure() {
        for (Query<?> query : queries) {
            if (query.outcome() instanceof Outcome.Failure<?>(IbmadException cause) && !isLacking(query, cause)) {
                return Optional.of(cause);
            }
        }
        return Optional.empty();
    }

    private boolean isLacking(Query<?> query, IbmadException cause) {
        if (!(cause instanceof MadStatusException refusal)) {
            return Outcome.Kind.of(cause) == Outcome.Kind.NOT_APPLICABLE;
        }
        MadStatus status = refusal.status();
        return status.isUnsupported()
                || status == Access.UNSUPPORTED_REGISTER
                || (status.isInvalidField() && doubtful.contains(query));
    }
}
