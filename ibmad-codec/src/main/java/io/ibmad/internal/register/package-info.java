/**
 * The access registers of Mellanox (NVIDIA) devices. Registers and fields have the names of mstflint's tables, and only
 * the fields that the library or its simulator uses are declared.
 */
package io.ibmad.internal.register;
