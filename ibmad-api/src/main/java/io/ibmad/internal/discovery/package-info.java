/** Finds the topology of a subnet by directed routes. */
package io.ibmad.internal.discovery;
