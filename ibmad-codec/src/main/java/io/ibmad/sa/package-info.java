/** Queries to the subnet administrator, and its replies. The records are in {@link io.ibmad.sa.record}. */
package io.ibmad.sa;
