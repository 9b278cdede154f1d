/** The exchanges of a capture, for the library and the test kit to answer from. */
package io.ibmad.internal.replay;
