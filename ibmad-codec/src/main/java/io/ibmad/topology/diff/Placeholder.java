package io.ibmad.topology.diff;

/** Keeps the exported package from being empty. */
interface Placeholder {}
