/** Simulated fabrics that answer wire bytes. */
package io.ibmad.testkit;
