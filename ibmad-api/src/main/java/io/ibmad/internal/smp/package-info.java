/** The work behind {@link io.ibmad.SubnetManagement}: addressing, whole tables, and safe changes to ports. */
package io.ibmad.internal.smp;
