/** The ibmad command: one subpackage for each area. A command parses, calls the public API, and presents. */
package io.ibmad.cli;
