/** Locks and threads that a simulated clock can see, so that it knows when its time may pass. */
package io.ibmad.internal.threads;
