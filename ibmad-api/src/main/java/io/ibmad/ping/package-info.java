/** Ping over management datagrams, as client and server, wire-compatible with {@code ibping}. */
package io.ibmad.ping;
