package io.ibmad.topology.file;

import io.ibmad.failure.FileFormatException;
import io.ibmad.text.TextFile;
import io.ibmad.topology.Topology;
import java.io.IOException;
import java.nio.file.Path;

/** Loads and saves topologies. {@link TopologyText} has the other ways to write one. */
public final class TopologyFile {
    private TopologyFile() {}

    /**
     * Reads what {@code ibnetdiscover} has printed since 2005, with or without {@code -g}, {@code -f} or {@code -p};
     * ibdiagnet's version of it; or a file written for ibsim. It may be compressed with gzip, or be a terminal log.
     *
     * @throws FileFormatException if a node's line makes no sense, the two ends of a cable disagree, the file is cut
     *     short, or it holds no node
     */
    public static Topology read(Path path) {
        return read(TextFile.read(path));
    }

    /** Reads the text of a topology file, as {@link #read(Path)} does. */
    public static Topology read(TextFile file) {
        NodeRecordReader records = new NodeRecordReader(file);
        PortsReportReader report = new PortsReportReader(file);
        file.forEachLine((text, number) -> {
            String line = text.strip();
            if (PortsReportReader.isReportLine(line)) {
                report.read(line, number);
            } else if (!line.isEmpty()) {
                records.read(line, number);
            }
            if (!records.isEmpty() && !report.isEmpty()) {
                throw file.problem(number, "the file holds both a topology and a ports report", "Keep one of them");
            }
        });
        if (records.isEmpty() && report.isEmpty()) {
            throw file.problem(0, "it holds no nodes", "Give a file that ibnetdiscover wrote");
        }
        return report.isEmpty() ? records.finish() : report.finish();
    }

    /**
     * Saves a topology as {@link TopologyText#standard}. The file is replaced in one step or not at all.
     *
     * @throws IOException if it cannot be written
     */
    public static void write(Topology topology, Path path) throws IOException {
        AtomicFile.write(path, TopologyText.standard(topology));
    }
}
