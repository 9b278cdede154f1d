/** The command that runs other programs on a simulated fabric. */
package io.ibmad.cli.simulate;
