package io.ibmad.sa;

/** Keeps the exported package from being empty. */
interface Placeholder {}
