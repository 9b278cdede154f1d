/** The transport on Linux's umad device, and the listing of adapters from sysfs. */
package io.ibmad.internal.umad;
