/** The subnet management commands: smpquery, smpdump, sminfo and ibportstate. */
package io.ibmad.cli.smp;
