/** The delivery of a capture's exchanges in simulated time. */
package io.ibmad.internal.sim.replay;
