/** Puts the parts of a simulated fabric together. */
package io.ibmad.internal.sim;
