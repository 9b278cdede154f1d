package io.ibmad.examples;

import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Describes what the modules export to everyone, in one line for each type and each member. */
final class ExportedApi {
    private static final Pattern EXPORT = Pattern.compile("exports\\s+([\\w.]+);");
    private static final Pattern PACKAGE = Pattern.compile("\\b(?:[a-z]\\w*\\.)+(?=[A-Z])");
    private static final int VISIBLE = Modifier.PUBLIC | Modifier.PROTECTED;
    private static final int SHOWN = Modifier.PROTECTED | Modifier.STATIC | Modifier.ABSTRACT | Modifier.FINAL;

    /** Every object has these, so overriding one changes no signature. */
    private static final Set<String> OF_OBJECT = Set.of("toString()", "hashCode()", "equals(Object)");

    private final SortedSet<String> lines = new TreeSet<>();

    private ExportedApi() {}

    static SortedSet<String> of(Path repository) throws IOException {
        ExportedApi api = new ExportedApi();
        try (DirectoryStream<Path> modules = Files.newDirectoryStream(repository, "ibmad-*")) {
            for (Path module : modules) {
                api.addModule(module.resolve("src/main/java"));
            }
        }
        return api.lines;
    }

    private void addModule(Path sources) throws IOException {
        List<String> packages = EXPORT.matcher(Files.readString(sources.resolve("module-info.java")))
                .results()
                .map(export -> export.group(1))
                .toList();
        for (String name : packages) {
            try (DirectoryStream<Path> files =
                    Files.newDirectoryStream(sources.resolve(name.replace('.', '/')), "[A-Z]*.java")) {
                files.forEach(file ->
                        addType(load(name + "." + file.getFileName().toString().replace(".java", ""))));
            }
        }
    }

    private static Class<?> load(String name) {
        try {
            return Class.forName(name, false, ExportedApi.class.getClassLoader());
        } catch (ClassNotFoundException e) {
            throw new AssertionError("the examples must depend on the module that exports " + name, e);
        }
    }

    private void addType(Class<?> type) {
        if ((type.getModifiers() & VISIBLE) == 0) {
            return;
        }
        String declaration = type.toGenericString()
                .replace(type.getName(), "")
                .replace("public ", "")
                .replace(" <", "<")
                .strip();
        Stream<String> supertypes = Stream.concat(
                        Stream.ofNullable(type.getGenericSuperclass()), Stream.of(type.getGenericInterfaces()))
                .map(Type::getTypeName)
                .filter(name -> !name.matches("java\\.lang\\.(Object|Record|Enum<.*)"));
        add(type, " " + declaration + list(supertypes, " is ", ", ", ""));
        for (Field field : type.getDeclaredFields()) {
            if ((field.getModifiers() & VISIBLE) != 0) {
                add(
                        type,
                        "#" + field.getName() + ": " + field.getGenericType().getTypeName()
                                + modifiers(field.getModifiers()));
            }
        }
        for (Constructor<?> constructor : type.getDeclaredConstructors()) {
            addCall(constructor, "new", "");
        }
        for (Method method : type.getDeclaredMethods()) {
            addCall(
                    method,
                    method.getName(),
                    ": " + method.getGenericReturnType().getTypeName());
        }
        Stream.of(type.getDeclaredClasses()).forEach(this::addType);
    }

    private void addCall(Executable call, String name, String result) {
        String signature = name + "(" + list(names(call.getGenericParameterTypes()), "", ", ", "")
                + (call.isVarArgs() ? "..." : "") + ")";
        if ((call.getModifiers() & VISIBLE) != 0
                && !call.isSynthetic()
                && !OF_OBJECT.contains(withoutPackages(signature))) {
            add(
                    call.getDeclaringClass(),
                    "#" + signature.replace("[]...", "...") + result
                            + list(Stream.of(call.getTypeParameters()).map(ExportedApi::bounded), " for <", ", ", ">")
                            + list(names(call.getGenericExceptionTypes()), " throws ", ", ", "")
                            + modifiers(call.getModifiers()));
        }
    }

    private void add(Class<?> owner, String text) {
        lines.add(owner.getName() + withoutPackages(text));
    }

    private static String withoutPackages(String text) {
        return PACKAGE.matcher(text).replaceAll("");
    }

    private static String bounded(TypeVariable<?> variable) {
        return variable.getName()
                + list(
                        names(variable.getBounds()).filter(name -> !name.equals("java.lang.Object")),
                        " extends ",
                        " & ",
                        "");
    }

    private static Stream<String> names(Type[] types) {
        return Stream.of(types).map(Type::getTypeName);
    }

    private static String modifiers(int modifiers) {
        return (modifiers & SHOWN) == 0 ? "" : " [" + Modifier.toString(modifiers & SHOWN) + "]";
    }

    /** Joins the items between a prefix and a suffix, or gives nothing if there are none. */
    private static String list(Stream<String> items, String prefix, String separator, String suffix) {
        String joined = items.collect(Collectors.joining(separator));
        return joined.isEmpty() ? "" : prefix + joined + suffix;
    }
}
