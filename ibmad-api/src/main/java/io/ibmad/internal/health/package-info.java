/** The built-in health checks, and the reading of their evidence. */
package io.ibmad.internal.health;
