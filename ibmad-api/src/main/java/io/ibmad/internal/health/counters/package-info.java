/** The checks that judge port counters. */
package io.ibmad.internal.health.counters;
