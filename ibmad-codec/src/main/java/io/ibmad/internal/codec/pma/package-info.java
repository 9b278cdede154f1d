/** The part of {@link io.ibmad.pma} that only the engine may use. */
package io.ibmad.internal.codec.pma;
