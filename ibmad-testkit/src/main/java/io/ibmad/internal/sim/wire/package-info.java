/** How MADs travel: the kernel's part at each end, and the fabric's between them. */
package io.ibmad.internal.sim.wire;
