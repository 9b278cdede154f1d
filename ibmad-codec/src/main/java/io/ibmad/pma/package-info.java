/** The attributes of performance management agents, and the counters that they add up to. */
package io.ibmad.pma;
