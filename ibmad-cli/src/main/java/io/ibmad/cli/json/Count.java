package io.ibmad.cli.json;

import io.ibmad.attribute.Attribute;
import io.ibmad.attribute.Field;
import io.ibmad.monitor.CounterDelta;
import io.ibmad.pma.Counter;
import io.ibmad.pma.CounterValue;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A counter's unsigned value, or its growth.
 *
 * @param saturated whether the counter has stopped at its top, so that the true count may be higher
 */
public record Count(long value, boolean saturated) implements Shape {
    /** Empty if the device lacks the counter. */
    public static Optional<Count> of(CounterValue value) {
        return switch (value) {
            case CounterValue.Exact(long count) -> Optional.of(new Count(count, false));
            case CounterValue.Saturated(long count) -> Optional.of(new Count(count, true));
            case CounterValue.Unsupported _ -> Optional.empty();
        };
    }

    /** The counter in a field of an attribute. */
    public static <A extends Attribute<A>> Count of(Attribute<A> attribute, Field<A> field) {
        long value = attribute.get(field);
        return new Count(value, value == field.max());
    }

    /** A count that also tells whether a reset hid some of the growth. Empty if the device lacks the counter. */
    public static Optional<Object> growth(CounterDelta delta) {
        if (delta.lowerBound().isEmpty()) {
            return Optional.empty();
        }
        Count count = new Count(delta.lowerBound().getAsLong(), delta instanceof CounterDelta.Saturated);
        return Optional.of(count.with(
                "reset",
                delta instanceof CounterDelta.Reset,
                "exact",
                delta.exact().isPresent()));
    }

    /** An object with a member for each counter, named as in the specification. */
    public static Map<String, @Nullable Object> byName(
            Collection<Counter> counters, Function<Counter, Optional<?>> count) {
        Map<String, @Nullable Object> object = Json.object();
        counters.forEach(counter -> object.put(counter.specName(), count.apply(counter)));
        return object;
    }

    @Override
    public Map<String, @Nullable Object> members() {
        return Json.object("value", Json.unsigned(value), "saturated", saturated);
    }
}
