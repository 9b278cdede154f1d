package io.ibmad.failure;

import java.util.function.Function;

/**
 * One part of a bulk call: its value, or why it is missing.
 *
 * @param <T> the value's type
 */
public sealed interface Outcome<T> {
    /** The value arrived. */
    record Success<T>(T value) implements Outcome<T> {}

    /** The value is missing, for this reason. */
    record Failure<T>(IbmadException cause) implements Outcome<T> {}

    /** Returns the value, or throws the failure. */
    default T orElseThrow() {
        return switch (this) {
            case Success<T>(T value) -> value;
            case Failure<T>(IbmadException cause) -> throw cause;
        };
    }

    /** Converts the value, and passes a failure on. */
    default <R> Outcome<R> map(Function<? super T, ? extends R> conversion) {
        return switch (this) {
            case Success<T>(T value) -> new Success<R>(conversion.apply(value));
            case Failure<T>(IbmadException cause) -> new Failure<R>(cause);
        };
    }
}
