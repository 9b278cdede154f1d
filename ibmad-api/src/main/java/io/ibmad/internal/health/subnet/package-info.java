/** The checks that judge how the subnet is set up: its managers, addresses, partitions and routes. */
package io.ibmad.internal.health.subnet;
