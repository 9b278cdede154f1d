package io.ibmad.failure;

import java.util.Optional;
import java.util.function.Function;

/**
 * One part of a bulk call: its value, or why it is missing. {@link #kind()} tells what a missing value means.
 *
 * @param <T> the value's type
 */
public sealed interface Outcome<T> {
    /** The four answers that a question can have. Neither of the last two means that all is well. */
    enum Kind {
        /** The value arrived. */
        VALUE,
        /** The device has no such thing. */
        NOT_APPLICABLE,
        /** The node was asked, and was silent or refused. Only this is evidence against it. */
        FAILED,
        /** The node had no chance to answer: the deadline passed, the local port failed, or no address leads to it. */
        NOT_ASKED;

        /** What it means that a value is missing for this cause. */
        public static Kind of(IbmadException cause) {
            return switch (cause) {
                case NotSupportedException _ -> NOT_APPLICABLE;
                case MadTimeoutException timeout ->
                    timeout.reason() == MadTimeoutException.Reason.DEADLINE ? NOT_ASKED : FAILED;
                case MadStatusException _, MalformedMadException _ -> FAILED;
                default -> NOT_ASKED;
            };
        }
    }

    /** The value arrived. */
    record Success<T>(T value) implements Outcome<T> {}

    /** The value is missing, for this reason. */
    record Failure<T>(IbmadException cause) implements Outcome<T> {}

    /** Which of the four answers this is. */
    default Kind kind() {
        return this instanceof Failure<T>(IbmadException cause) ? Kind.of(cause) : Kind.VALUE;
    }

    /** Whether there is a value. */
    default boolean isSuccess() {
        return this instanceof Success<T>;
    }

    /** The value, if there is one. */
    default Optional<T> toOptional() {
        return this instanceof Success<T>(T value) ? Optional.of(value) : Optional.empty();
    }

    /** Why there is no value, if there is none. */
    default Optional<IbmadException> failure() {
        return this instanceof Failure<T>(IbmadException cause) ? Optional.of(cause) : Optional.empty();
    }

    /** Returns the value, or {@code other} if there is none. */
    default T orElse(T other) {
        return this instanceof Success<T>(T value) ? value : other;
    }

    /** Returns the value, or throws the failure with the stack trace of this call. */
    default T orElseThrow() {
        if (this instanceof Success<T>(T value)) {
            return value;
        }
        throw (IbmadException) failure().orElseThrow().fillInStackTrace();
    }

    /** Converts the value, and passes a failure on. */
    default <R> Outcome<R> map(Function<? super T, ? extends R> conversion) {
        return flatMap(value -> new Success<R>(conversion.apply(value)));
    }

    /** Goes on from the value with a step that can fail too, and passes a failure on. */
    default <R> Outcome<R> flatMap(Function<? super T, Outcome<R>> next) {
        return this instanceof Success<T>(T value)
                ? next.apply(value)
                : new Failure<R>(failure().orElseThrow());
    }
}
