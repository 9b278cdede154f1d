/** The checks that nodes answer, and that links are up, at full rate and where they belong. */
package io.ibmad.internal.health.links;
