package io.ibmad.topology.file;

import io.ibmad.failure.FileFormatException;
import io.ibmad.file.TextFile;
import io.ibmad.internal.codec.AtomicFile;
import io.ibmad.topology.Topology;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Path;
import java.util.function.Function;

/** Loads and saves topologies. {@link TopologyText} has the other ways to write one. */
public final class TopologyFile {
    private TopologyFile() {}

    /**
     * Reads what {@code ibnetdiscover} has printed since 2005, with or without {@code -g}, {@code -f} or {@code -p};
     * ibdiagnet's version of it; the {@code .lst} file of OpenSM or ibdiagnet; or a file written for ibsim. It may be
     * compressed with gzip, or be a terminal log.
     *
     * <p>If the ends of a cable disagree only in width or speed, the link has the lesser. One cut can go unnoticed: a
     * file that ends just after its first switch's header looks like the file of a lone switch, unless its {@code
     * Initiated from} comment names another node.
     *
     * @throws FileFormatException if a node's line makes no sense, the two ends of a cable disagree, the file is cut
     *     short, or it holds no node
     */
    public static Topology read(Path path) {
        return TextFile.read(path, file -> new TopologyReader(file, path).read());
    }

    /** Reads the text of a topology file, as {@link #read(Path)} does, but includes no other. */
    public static Topology read(TextFile file) {
        return new TopologyReader(file, null).read();
    }

    /** Reads the text of the file at this path, which is where the files that it includes are looked for. */
    public static Topology read(TextFile file, Path path) {
        return new TopologyReader(file, path).read();
    }

    /**
     * Saves a topology as {@link TopologyText#standard}. The file is replaced in one step or not at all. A topology with
     * {@linkplain Topology#gaps() gaps} goes only into a new or empty file, so that a bad day cannot cost a good reference.
     *
     * @throws FileAlreadyExistsException if the topology has gaps and the file holds data
     * @throws IOException if it cannot be written
     */
    public static void write(Topology topology, Path path) throws IOException {
        write(topology, path, TopologyText::standard);
    }

    /** Saves a topology as {@link #write(Topology, Path)} does, in another form such as {@link TopologyText#dot}. */
    public static void write(Topology topology, Path path, Function<Topology, String> form) throws IOException {
        if (!topology.gaps().isEmpty() && AtomicFile.wouldReplaceData(path)) {
            throw new FileAlreadyExistsException(
                    path.toString(), null, "left as it was, because the topology has gaps");
        }
        AtomicFile.write(path, form.apply(topology));
    }
}
