/** Finds the cables that the traffic among some hosts can take. */
package io.ibmad.internal.routing;
