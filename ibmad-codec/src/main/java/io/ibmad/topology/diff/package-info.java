/** What differs between two topologies. */
package io.ibmad.topology.diff;
