/** The server's side of ibsim's UDP protocol, as {@code include/ibsim.h} and {@code umad2sim/} of ibsim 0.10 have it. */
package io.ibmad.internal.sim.ibsim;
