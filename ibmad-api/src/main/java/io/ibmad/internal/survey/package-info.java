/** The work behind {@link io.ibmad.Survey} and the monitor: reading many ports at once, and proving who answered. */
package io.ibmad.internal.survey;
