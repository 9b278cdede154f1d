/** The checks that judge what NVIDIA's devices tell in the vendor's class: bit errors, modules, heat and firmware. */
package io.ibmad.internal.health.devices;
