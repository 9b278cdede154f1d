/** The commands that discover, list and verify a topology. */
package io.ibmad.cli.topology;
