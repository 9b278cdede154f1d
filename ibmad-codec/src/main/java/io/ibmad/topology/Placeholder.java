package io.ibmad.topology;

/** Keeps the exported package from being empty. */
interface Placeholder {}
