package io.ibmad.cli;

import io.ibmad.internal.codec.AtomicFile;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassFileVersion;
import java.lang.classfile.ClassModel;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeTransform;
import java.nio.file.Path;
import java.util.Collections;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/**
 * Gives the class files of Java 5, which is what picocli has, the version and stack maps of Java 8. The JVM leaves the
 * old ones out of its ahead-of-time cache, and with them every class that uses them. The launcher runs this on its own
 * copies of the jars, before the {@link Training}.
 */
final class ClassFileUpgrade {
    private static final ClassFile CLASS_FILES = ClassFile.of(ClassFile.StackMapsOption.GENERATE_STACK_MAPS);

    /** Stack maps are made only for code that passes through a transform. */
    private static final ClassTransform TO_JAVA_8 = ClassTransform.transformingMethodBodies(CodeTransform.ACCEPT_ALL)
            .andThen((builder, element) -> builder.with(
                    element instanceof ClassFileVersion ? ClassFileVersion.of(ClassFile.JAVA_8_VERSION, 0) : element));

    private ClassFileUpgrade() {}

    public static void main(String[] jars) throws IOException {
        for (String jar : jars) {
            upgrade(Path.of(jar));
        }
    }

    /** A jar with no old class is not touched, since a cache holds only while its jars keep their times. */
    static void upgrade(Path jar) throws IOException {
        ByteArrayOutputStream upgraded = new ByteArrayOutputStream();
        boolean changed = false;
        try (ZipFile in = new ZipFile(jar.toFile());
                ZipOutputStream out = new ZipOutputStream(upgraded)) {
            for (ZipEntry entry : Collections.list(in.entries())) {
                byte[] bytes = in.getInputStream(entry).readAllBytes();
                ClassModel model = entry.getName().endsWith(".class") ? CLASS_FILES.parse(bytes) : null;
                if (model != null && model.majorVersion() < ClassFile.JAVA_6_VERSION) {
                    bytes = CLASS_FILES.transformClass(model, TO_JAVA_8);
                    changed = true;
                }
                ZipEntry copy = new ZipEntry(entry.getName());
                copy.setTime(entry.getTime());
                out.putNextEntry(copy);
                out.write(bytes);
            }
        }
        if (changed) {
            AtomicFile.write(jar, upgraded.toByteArray());
        }
    }
}
