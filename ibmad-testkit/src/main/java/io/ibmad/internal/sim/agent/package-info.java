/** The management agents that every simulated node has. */
package io.ibmad.internal.sim.agent;
