/** The commands that save a fabric and compare two. */
package io.ibmad.cli.snapshot;
