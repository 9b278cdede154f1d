/** The access registers of the simulated Mellanox devices, from HDR on. */
package io.ibmad.internal.sim.register;
