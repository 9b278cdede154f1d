package io.ibmad.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.classfile.ClassFile;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

class ClassFileUpgradeTest {
    @Test
    void picocliPassesTheNewVerifierAndIsThenLeftAlone(@TempDir Path folder) throws Exception {
        Path jar = Files.copy(
                Path.of(CommandLine.class
                        .getProtectionDomain()
                        .getCodeSource()
                        .getLocation()
                        .toURI()),
                folder.resolve("picocli.jar"));
        ClassFileUpgrade.upgrade(jar);

        try (FileSystem zip = FileSystems.newFileSystem(jar);
                Stream<Path> files = Files.list(zip.getPath("picocli"))) {
            List<Path> classes = files.toList();
            assertThat(classes).hasSizeGreaterThan(200).allSatisfy(file -> {
                assertThat(ClassFile.of().parse(file).majorVersion()).isEqualTo(ClassFile.JAVA_8_VERSION);
                assertThat(ClassFile.of().verify(file)).isEmpty();
            });
        }

        Files.setLastModifiedTime(jar, FileTime.fromMillis(0));
        ClassFileUpgrade.upgrade(jar);
        assertThat(Files.getLastModifiedTime(jar).toMillis()).isZero();
    }
}
