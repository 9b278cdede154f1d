package io.ibmad.internal.engine;

import static java.util.Objects.requireNonNull;

import io.ibmad.failure.IbmadException;
import io.ibmad.failure.Outcome;
import io.ibmad.mad.Method;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A request that keeps its decoded reply, for {@link Engine#call} and {@link Engine#callAll}.
 *
 * @param <T> the decoded reply
 */
public abstract class Query<T> extends Request {
    private @Nullable Outcome<T> outcome;
    private Consumer<Outcome<T>> listener = _ -> {};

    /** Takes the header's fields. */
    protected Query(Target target, Method method, int attributeId, int modifier) {
        super(target, method, attributeId, modifier);
    }

    /** Decodes a reply, by the rules of {@link Request#onReply}. The result must not refer to the array. */
    protected abstract T decode(byte[] mad, int length);

    /** Has the listener hear of the end, under the engine's lock, for a job whose next requests depend on it. */
    public final Query<T> then(Consumer<Outcome<T>> action) {
        listener = action;
        return this;
    }

    @Override
    protected final void onReply(byte[] mad, int length) {
        end(new Outcome.Success<>(decode(mad, length)));
    }

    @Override
    protected final void onFailure(IbmadException failure) {
        end(new Outcome.Failure<>(failure));
    }

    private void end(Outcome<T> result) {
        outcome = result;
        listener.accept(result);
    }

    /** How the query ended, once its job has. */
    public final Outcome<T> outcome() {
        return requireNonNull(outcome);
    }
}
