/** The check that takes a regular fabric for its own plan. */
package io.ibmad.internal.health.pattern;
