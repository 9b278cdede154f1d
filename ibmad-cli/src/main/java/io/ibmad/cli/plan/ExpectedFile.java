package io.ibmad.cli.plan;

import io.ibmad.snapshot.Snapshot;
import io.ibmad.topology.file.NodeNameMap;
import io.ibmad.topology.plan.Expectation;
import io.ibmad.topology.plan.SavedTopology;
import java.nio.file.Path;

/** The file that says how the fabric should be cabled, for every command that takes one. */
public final class ExpectedFile {
    /** What the file may be, for the help of an option. */
    public static final String KINDS = "a saved topology or snapshot, or a cabling plan (.csv, .tsv or .ndt)";

    private ExpectedFile() {}

    /** Reads a plan if the file is named like one, and else a topology. */
    public static Expectation read(Path file, NodeNameMap names) {
        return PlanFile.isNamedLikeAPlan(file)
                ? PlanFile.read(file)
                : new SavedTopology(names.applyTo(Snapshot.readTopology(file)));
    }
}
