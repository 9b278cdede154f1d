/** Topologies and node names in the file formats of the InfiniBand tools. */
package io.ibmad.topology.file;
