/** The records of the subnet administrator. */
package io.ibmad.sa.record;
