/** Talks to performance management agents. */
package io.ibmad.internal.pma;
