/** Reads the physical state of ports and nodes from their access registers. */
package io.ibmad.internal.phy;
