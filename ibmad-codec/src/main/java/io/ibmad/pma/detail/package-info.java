/** The optional performance attributes, which break the port counters down by cause, lane or level. */
package io.ibmad.pma.detail;
