/** Reads forwarding tables, traces paths through them, and analyses all pairs. */
package io.ibmad.routing;
