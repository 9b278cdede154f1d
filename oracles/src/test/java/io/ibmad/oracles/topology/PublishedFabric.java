package io.ibmad.oracles.topology;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ibmad.oracles.support.Ibsim;
import io.ibmad.oracles.support.Repository;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.zip.GZIPInputStream;

/** Real clusters whose topology files ibsim can load. */
public enum PublishedFabric {
    /** Two switches, one with three cables to itself, at speeds from SDR to EDR. */
    LOOPBACK_LAB("2016-lab-loopback-edr.topo"),

    /** 160 HDR switches and 1,247 adapters. */
    SELENE_STORAGE("2021-selene-storage-hdr.topo"),

    /** 1,376 switch chips and 4,042 adapters. */
    RANGER("2011-ranger-sdr.topo.gz");

    private final String name;

    PublishedFabric(String name) {
        this.name = name;
    }

    /** The topology file. Skips the test if it is absent. */
    public Path file() {
        return Repository.sharedData("topologies/" + name);
    }

    /** Loads it into ibsim, with the settings of {@link Ibsim#start(Path, Map)}. */
    public Ibsim start(Map<String, String> settings) {
        if (!name.endsWith(".gz")) {
            return Ibsim.start(file(), settings);
        }
        try (InputStream in = new GZIPInputStream(Files.newInputStream(file()))) {
            return Ibsim.ofText(new String(in.readAllBytes(), UTF_8), settings);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
