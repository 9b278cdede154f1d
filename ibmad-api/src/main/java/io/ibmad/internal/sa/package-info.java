/** Talks to the subnet administrator. */
package io.ibmad.internal.sa;
