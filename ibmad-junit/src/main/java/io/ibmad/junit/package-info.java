/** Start at {@link io.ibmad.junit.FabricExtension} and {@link io.ibmad.junit.FabricAssertions}. */
package io.ibmad.junit;
