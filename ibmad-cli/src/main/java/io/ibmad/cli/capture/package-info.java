/** The command that reads captures. */
package io.ibmad.cli.capture;
