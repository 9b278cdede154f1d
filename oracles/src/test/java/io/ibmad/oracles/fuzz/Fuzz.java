package io.ibmad.oracles.fuzz;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;

/** The targets by name, and Jazzer's entry points. */
public enum Fuzz {
    SMP(Replies::subnetManagement),
    SA(Replies::administration),
    PMA(Replies::performance),
    RAW(Replies::raw),
    DISCOVERY(Replies::discovery),
    TRAPS(Reports::new),
    TOPOLOGY(Readers::topology),
    NAMES(Readers::nodeNames),
    FORWARDING(Readers::forwarding),
    PORTS(Readers::ports),
    PAIRS(Readers::pairs),
    PLAN(Readers::plan),
    THRESHOLDS(Readers::thresholds),
    CAPTURE(Readers::capture),
    SNAPSHOT(SavedFabrics::snapshot),
    DB_CSV(SavedFabrics::dbCsv);

    private static FuzzTarget running;

    @SuppressWarnings("ImmutableEnumChecker") // a method reference
    private final Supplier<FuzzTarget> factory;

    Fuzz(Supplier<FuzzTarget> factory) {
        this.factory = factory;
    }

    FuzzTarget create() {
        return factory.get();
    }

    /** Lists the targets. */
    public static void main(String[] args) {
        for (Fuzz target : values()) {
            System.out.println(target.name().toLowerCase(Locale.ROOT));
        }
    }

    /** Takes the name of a target, and the folder of its corpus, to which it adds the seeds. */
    public static void fuzzerInitialize(String[] args) throws IOException {
        running = valueOf(args[0].toUpperCase(Locale.ROOT)).create();
        List<byte[]> seeds = running.seeds();
        for (int i = 0; i < seeds.size(); i++) {
            Files.write(Path.of(args[1], "seed-" + i), seeds.get(i));
        }
    }

    public static void fuzzerTestOneInput(byte[] input) throws Exception {
        running.run(input);
    }
}
