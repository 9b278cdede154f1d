/** The state of a simulated fabric, which every agent reads and writes under the scheduler's lock. */
package io.ibmad.internal.sim.model;
