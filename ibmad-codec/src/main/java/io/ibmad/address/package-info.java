/** The ways to name a node or a port. Each parses and prints as the C tools do. */
package io.ibmad.address;
