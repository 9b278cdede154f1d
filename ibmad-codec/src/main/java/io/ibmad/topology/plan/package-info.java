/** Cabling plans, which name devices and ports and need no GUID, and how a fabric deviates from what is expected. */
package io.ibmad.topology.plan;
