/** The commands that read port counters. */
package io.ibmad.cli.pma;
