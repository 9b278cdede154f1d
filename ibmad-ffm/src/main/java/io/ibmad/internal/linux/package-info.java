/** The few system calls that the transport makes: as an interface, through the C library, and under ibsim. */
package io.ibmad.internal.linux;
