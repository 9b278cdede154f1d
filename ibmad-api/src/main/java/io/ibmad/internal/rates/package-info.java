/** The arithmetic of counters over time: readings in flat tables, the steps between them, and totals across resets. */
package io.ibmad.internal.rates;
