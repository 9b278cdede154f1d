/** The command of the congestion control class. */
package io.ibmad.cli.congestion;
