package io.ibmad.oracles.sa;

import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.Fabric;
import io.ibmad.notice.TrapEvent;
import io.ibmad.oracles.support.Command;
import io.ibmad.oracles.support.Ibsim;
import io.ibmad.oracles.support.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Receives the reports of a real OpenSM. */
class OpenSmTrapsTest {
    @Test
    void aPulledCableArrivesAsTwoEvents(@TempDir Path directory) throws IOException {
        // ibsim delivers requests only to a port that claims to run a subnet manager, which OpenSM must not then ask.
        Path options = Files.writeString(directory.resolve("opensm.conf"), "ignore_other_sm TRUE\n");
        Map<String, String> secondHost = Map.of("SIM_SET_ISSM", "1", "SIM_HOST", "H-0002c90300000030");
        try (Ibsim ibsim = Ibsim.start(Repository.fabric("4-hosts.topo"), Map.of("OPENSM_ARGS", "-F " + options));
                var listener = ibsim.attach(Command.java(Listener.class))
                        .with(secondHost)
                        .start()) {
            listener.awaitOutput("subscribed");
            ibsim.console("Unlink \"H-0002c90300000060\"");
            assertThat(listener.finish().output())
                    .containsOnlyOnce("PortStateChanged[switchLid=5,")
                    .containsOnlyOnce("GidOutOfService[gid=fe80::2:c903:0:61,");
        }
    }

    /** Prints events until a port goes out of service. */
    public static final class Listener {
        public static void main(String[] args) {
            CompletableFuture<TrapEvent> last = new CompletableFuture<>();
            try (Fabric fabric = Fabric.open()) {
                fabric.administration().subscribe(event -> {
                    System.out.println(event);
                    if (event instanceof TrapEvent.GidOutOfService) {
                        last.complete(event);
                    }
                });
                System.out.println("subscribed");
                last.join();
            }
        }
    }
}
