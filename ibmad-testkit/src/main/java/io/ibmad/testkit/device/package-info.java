/** The kinds of device that a simulated fabric is made of. */
package io.ibmad.testkit.device;
