package io.ibmad.oracles.fuzz;

import io.ibmad.attribute.Attribute;
import io.ibmad.failure.IbmadException;
import io.ibmad.failure.Outcome;
import io.ibmad.failure.TransportException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Looks at a result as a user might: prints it, and calls every accessor of every attribute in it. */
final class Show {
    private static final ClassValue<List<Method>> ACCESSORS = new ClassValue<>() {
        @Override
        protected List<Method> computeValue(Class<?> type) {
            return Arrays.stream(type.getDeclaredMethods())
                    .filter(method -> method.getModifiers() == Modifier.PUBLIC && method.getParameterCount() == 0)
                    .toList();
        }
    };

    private Show() {}

    /** Returns whether the result is free of failures. */
    static boolean all(Object result) {
        return switch (result) {
            case null -> true;
            case Optional<?> optional -> all(optional.orElse(null));
            case Map<?, ?> map -> all(map.values());
            case Outcome.Success<?>(Object value) -> all(value);
            case Outcome.Failure<?>(IbmadException cause) -> all(cause);
            case Iterable<?> values -> each(values);
            // A reader thread that dies reports its cause this way.
            case TransportException failure when failure.getCause() != null -> throw failure;
            case IbmadException failure -> failure.getMessage().isEmpty();
            case Attribute<?> attribute -> !attribute.dump().isEmpty() && parts(attribute);
            case Record record -> parts(record);
            default -> result.toString() != null;
        };
    }

    private static boolean each(Iterable<?> values) {
        boolean flawless = true;
        for (Object value : values) {
            flawless &= all(value);
        }
        return flawless;
    }

    private static boolean parts(Object whole) {
        if (Modifier.isPublic(whole.getClass().getModifiers())) {
            for (Method accessor : ACCESSORS.get(whole.getClass())) {
                try {
                    var _ = String.valueOf(accessor.invoke(whole));
                } catch (ReflectiveOperationException e) {
                    throw new IllegalStateException(accessor + " failed", e.getCause());
                }
            }
        }
        return !whole.toString().isEmpty();
    }
}
