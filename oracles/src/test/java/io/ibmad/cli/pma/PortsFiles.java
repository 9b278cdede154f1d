package io.ibmad.cli.pma;

import io.ibmad.address.LidPort;
import io.ibmad.file.TextFile;
import java.util.List;

/** Opens the reader of ports files to the fuzzer. */
public final class PortsFiles {
    private PortsFiles() {}

    public static List<LidPort> read(TextFile file) {
        return PortsFile.read(file);
    }
}
