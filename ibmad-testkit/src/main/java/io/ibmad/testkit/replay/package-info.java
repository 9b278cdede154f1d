/** Plays a capture back as a port, so that an incident on a real fabric becomes a unit test. */
package io.ibmad.testkit.replay;
