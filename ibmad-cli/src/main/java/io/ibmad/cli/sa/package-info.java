/** The commands that ask the subnet administrator, and ibaddr. */
package io.ibmad.cli.sa;
