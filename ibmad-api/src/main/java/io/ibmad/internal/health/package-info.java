/** What the built-in health checks share. They are in the packages below, beside the reading of their evidence. */
package io.ibmad.internal.health;
