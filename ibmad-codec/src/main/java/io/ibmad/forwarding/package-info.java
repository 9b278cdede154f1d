/** The forwarding tables of switches, and the text that the InfiniBand tools print for them. */
package io.ibmad.forwarding;
