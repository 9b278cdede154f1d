/** A ping client and server that are wire-compatible with ibping. */
package io.ibmad.ping;
