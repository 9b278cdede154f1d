/** The physical state of links and nodes: bit errors, error correction, optical modules, heat, fans and PCIe. */
package io.ibmad.phy;
