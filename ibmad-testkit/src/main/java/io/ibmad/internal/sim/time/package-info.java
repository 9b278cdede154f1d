/** Simulated time, and the one lock that guards a simulated fabric. */
package io.ibmad.internal.sim.time;
