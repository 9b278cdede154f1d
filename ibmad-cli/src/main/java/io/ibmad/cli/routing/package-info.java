/** The commands that show forwarding tables and follow routes. */
package io.ibmad.cli.routing;
