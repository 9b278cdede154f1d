package io.ibmad.topology.file;

/** Keeps the exported package from being empty. */
interface Placeholder {}
