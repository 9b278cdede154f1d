/** The part of {@link io.ibmad.mad} that only the engine, the transports and the simulator may use. */
package io.ibmad.internal.codec.mad;
