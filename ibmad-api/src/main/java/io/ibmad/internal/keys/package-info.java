/** Finds the management key that each agent wants. */
package io.ibmad.internal.keys;
