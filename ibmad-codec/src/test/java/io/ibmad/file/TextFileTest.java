package io.ibmad.file;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ibmad.failure.FileFormatException;
import io.ibmad.internal.codec.Numbers;
import io.ibmad.text.Text;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TextFileTest {
    @TempDir
    Path directory;

    @Test
    void aFileAsPeopleSaveItReadsLikeACleanOne() throws IOException {
        Path file = directory.resolve("saved");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file))) {
            out.write("\ufeffa\u00a0b\r\n\033[1;31mc\033[0m\rd".getBytes(UTF_8));
        }
        List<String> lines = new ArrayList<>();
        TextFile.read(file).forEachLine((line, number) -> lines.add(number + line));
        assertThat(lines).containsExactly("1a b", "2c", "3d");
    }

    @Test
    void problemsNameTheFileAndTheLine() throws IOException {
        assertThatThrownBy(() -> TextFile.of("lids", "1\nx").forEachLine((line, _) -> Numbers.parse("LID", line)))
                .isInstanceOf(FileFormatException.class)
                .hasMessageStartingWith("Cannot read lids, line 2: LID 'x'");
        Path wide = Files.writeString(directory.resolve("wide"), "7 1", UTF_16LE);
        assertThatThrownBy(() -> TextFile.read(wide)).hasMessageContaining("Save it as UTF-8");
        assertThatThrownBy(() -> TextFile.read(directory.resolve("none"))).hasMessageContaining("no such file");
        assertThatThrownBy(() -> TextFile.read(directory)).isInstanceOf(FileFormatException.class);
    }

    @Test
    void remoteTextCannotSteerATerminal() {
        assertThat(Text.printable("a\033[2J\n\u009b\u202eé")).isEqualTo("a [2J   é");
    }
}
