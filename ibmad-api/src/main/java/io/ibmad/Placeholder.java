package io.ibmad;

/** Keeps the exported package from being empty. */
interface Placeholder {}
