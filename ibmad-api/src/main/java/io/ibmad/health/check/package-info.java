/** What a health check looks at and reports. A check of your own starts at {@link io.ibmad.health.check.Check}. */
package io.ibmad.health.check;
