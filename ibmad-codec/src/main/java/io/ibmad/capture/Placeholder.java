package io.ibmad.capture;

/** Keeps the exported package from being empty. */
interface Placeholder {}
