/** Traps and the subscriptions that forward them. */
package io.ibmad.notice;
