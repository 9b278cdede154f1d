package io.ibmad.ping;

import java.time.Duration;

/**
 * The answer to one ping.
 *
 * @param hostName what the server calls itself; the remote host chooses this text
 * @param roundTrip from the call to its return, by the fabric's clock
 */
public record Echo(String hostName, Duration roundTrip) {}
