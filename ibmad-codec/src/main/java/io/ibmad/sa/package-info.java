/** The records of the subnet administrator, and the queries that select them. */
package io.ibmad.sa;
