/** Helpers that the modules of ibmad share. They are not API, and may change in any release. */
package io.ibmad.internal.codec;
