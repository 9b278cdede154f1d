/** Chooses whom to ask in the vendor's class, for the health check and for snapshots. */
package io.ibmad.internal.firmware;
