/** The attributes of subnet management agents. */
package io.ibmad.smp;
