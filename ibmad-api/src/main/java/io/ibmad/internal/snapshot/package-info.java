/**
 * What a saved fabric holds, how it is recorded, and the transport that answers from it.
 *
 * <p>An {@code Observer} of the engine records a snapshot while the usual readers run, so a new reading is one line in
 * {@code SnapshotTaker}. A transport answers from it, so after a change to the form of a request, the answers in {@code
 * version-1.snap} must still be found.
 */
package io.ibmad.internal.snapshot;
