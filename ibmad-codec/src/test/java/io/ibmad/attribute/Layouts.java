package io.ibmad.attribute;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Finds the codec's attributes, their field constants and their accessors by reflection. */
final class Layouts {
    private static final Path CLASSES = Path.of(URI.create(
            Attribute.class.getProtectionDomain().getCodeSource().getLocation().toString()));

    private Layouts() {}

    static List<AttributeType<?>> all() {
        return classes().stream()
                .flatMap(owner -> publicConstants(owner, AttributeType.class).values().stream())
                .<AttributeType<?>>map(type -> type)
                .distinct()
                .toList();
    }

    /** Every class of the codec. */
    static List<Class<?>> classes() {
        try (Stream<Path> files = Files.walk(CLASSES.resolve("io"))) {
            return files.map(file -> CLASSES.relativize(file).toString())
                    .filter(file -> file.endsWith(".class"))
                    .sorted()
                    .<Class<?>>map(Layouts::load)
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The type's fields that have a constant of their own, by the constant's name. */
    @SuppressWarnings("unchecked") // only the type's own fields are kept
    static <A extends Attribute<A>> Map<String, Field<A>> constants(AttributeType<A> type) {
        Map<String, Field<A>> constants = new TreeMap<>();
        publicConstants(type.builder().build().getClass(), Field.class).forEach(constants::put);
        constants.values().retainAll(type.fields());
        return constants;
    }

    /** The public methods without parameters that an attribute adds to {@link Attribute}. */
    static List<Method> accessors(Attribute<?> attribute) {
        return Arrays.stream(attribute.getClass().getMethods())
                .filter(method -> method.getParameterCount() == 0 && !Modifier.isStatic(method.getModifiers()))
                .filter(method -> !method.getDeclaringClass().isAssignableFrom(Attribute.class))
                .toList();
    }

    static Object call(Method accessor, Attribute<?> attribute) {
        try {
            return accessor.invoke(attribute);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(accessor + " failed on " + attribute, e);
        }
    }

    private static Class<?> load(String file) {
        try {
            return Class.forName(file.replace(".class", "").replace('/', '.'));
        } catch (ClassNotFoundException e) {
            throw new LinkageError(file, e);
        }
    }

    static <T> Map<String, T> publicConstants(Class<?> owner, Class<T> kind) {
        Map<String, T> constants = new TreeMap<>();
        for (java.lang.reflect.Field field : owner.getFields()) {
            if (field.getType() == kind && Modifier.isStatic(field.getModifiers()) && field.trySetAccessible()) {
                try {
                    constants.put(field.getName(), kind.cast(field.get(null)));
                } catch (IllegalAccessException e) {
                    throw new LinkageError(field.toString(), e);
                }
            }
        }
        return constants;
    }
}
