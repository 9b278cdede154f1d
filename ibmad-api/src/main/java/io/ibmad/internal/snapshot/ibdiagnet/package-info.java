/** Reads the db_csv file of ibdiagnet as a snapshot. */
package io.ibmad.internal.snapshot.ibdiagnet;
