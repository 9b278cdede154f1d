package io.ibmad.examples;

import io.ibmad.Fabric;
import java.time.Duration;

/** Prints the fabric's events for a while: {@code WatchTraps [SECONDS]}. Closing the fabric unsubscribes. */
final class WatchTraps {
    void main(String[] args) throws InterruptedException {
        Arguments arguments = Arguments.of(args);
        try (Fabric fabric = arguments.openFabric()) {
            fabric.administration().subscribe(IO::println);
            IO.println("Subscribed");
            Thread.sleep(Duration.ofSeconds(arguments.number(0, 60)));
        }
    }
}
