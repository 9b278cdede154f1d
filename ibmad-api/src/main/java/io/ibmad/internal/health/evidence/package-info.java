/** Reads what the health checks judge, each part once, and records what is missing. Only this part of health sends. */
package io.ibmad.internal.health.evidence;
