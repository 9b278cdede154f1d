/** The built-in subnet manager and its subnet administrator. */
package io.ibmad.internal.sim.manager;
