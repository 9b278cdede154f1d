package io.ibmad.smp;

/** Keeps the exported package from being empty. */
interface Placeholder {}
