/** The command that shows bit error rates, error correction and optics. */
package io.ibmad.cli.phy;
