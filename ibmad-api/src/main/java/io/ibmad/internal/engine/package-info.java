/**
 * The one path that every request takes. A caller runs a {@link io.ibmad.internal.engine.Job} of {@link
 * io.ibmad.internal.engine.Request}s on the {@link io.ibmad.internal.engine.Engine} and parks. The {@code Scheduler}
 * decides what to send and when to give up; the {@code Dispatcher} gives it a lock, a reader thread and the time.
 *
 * <p>A request waits in the {@code AgentQueue} for its agent, and queues that could send wait for their turn in a line.
 * To be sent, it needs two <i>slots</i>: one at its agent, and one in the fabric-wide <i>window</i> for SMPs or for all
 * other MADs. <i>Patience</i> is how long a request may keep its slot in the window while others wait, and a request
 * that has kept it longer is a <i>straggler</i>.
 *
 * <p>Callers park, apart from a brief {@code ReceivingTurn}, because a virtual thread that waits in a native call pins
 * its carrier. Retries are the scheduler's and not the kernel's, so that it sees drops and {@code close()} can stop
 * them. Each MAD is written by a call of its own, since {@code writev} saves little on the real driver, and ibsim lacks it.
 *
 * <p>If the kernel reports neither a reply nor a timeout, an attempt ends an eighth of the timeout plus 250 ms later.
 * Patience is eight usual round trips, and at least 20 ms. While the window is full of stragglers, a {@code Canary}
 * goes to the agent that answered last, and until something is answered only one more request is sent each 20 ms. The
 * requests of an agent whose last one timed out wait behind those of all other agents, and leave them a quarter of the
 * window.
 */
package io.ibmad.internal.engine;
