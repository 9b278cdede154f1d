package io.ibmad.oracles.testkit;

import io.ibmad.oracles.support.Command;
import io.ibmad.oracles.support.Tools;
import io.ibmad.testkit.IbsimServer;
import io.ibmad.testkit.SimulatedFabric;
import java.nio.file.Path;

/** A fabric of the test kit, on which installed programs run. They keep their files in one directory. */
final class ServedFabric implements AutoCloseable {
    private final IbsimServer server;
    private final Path directory;

    ServedFabric(SimulatedFabric sim, Path directory) {
        requireLibrary();
        this.directory = directory;
        server = IbsimServer.start(sim);
    }

    /** The package of ibsim-run depends on that of the library. */
    static void requireLibrary() {
        Tools.require("ibsim-run");
    }

    Command attach(Command command) {
        return command.in(directory).with(server.environment());
    }

    Command tool(String program, String... arguments) {
        return attach(Command.tool(program, arguments));
    }

    @Override
    public void close() {
        server.close();
    }
}
