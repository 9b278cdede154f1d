/** Saves a fabric, so that it can be asked anything later, and compares two. */
package io.ibmad.snapshot;
