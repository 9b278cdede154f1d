/** What a monitor reads of a port at a slower pace than its counters: the detail counters and the physical state. */
package io.ibmad.internal.inspection;
