/** The tables of a subnet management agent, in the blocks that fit one SMP. */
package io.ibmad.smp.table;
