/** The exchanges of a capture, and their delivery in simulated time. */
package io.ibmad.internal.sim.replay;
