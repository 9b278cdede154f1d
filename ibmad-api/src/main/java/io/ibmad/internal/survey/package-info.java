/**
 * The work behind {@link io.ibmad.Survey} and the monitor: reading many ports at once, and proving who answered.
 *
 * <p>{@code PortReads} makes the requests, from what an {@code AgentAttribute} knows of itself: its class, whether it
 * is mandatory, and how a port is selected. {@code Identities} asks who owns an address, and {@code Owners} holds the
 * rule for dropping a reading. The monitor uses the same parts through {@code CounterPoll}.
 *
 * <p>A way of asking that fails where another works is tried last for the next minute. A survey that has been idle for
 * over a second also checks the owners before it reads.
 */
package io.ibmad.internal.survey;
