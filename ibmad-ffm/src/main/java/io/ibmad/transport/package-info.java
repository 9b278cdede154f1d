/** The seams between ibmad and a host: its adapters, a port that carries MADs as bytes, and the clock. */
package io.ibmad.transport;
